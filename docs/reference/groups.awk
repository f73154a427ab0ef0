# In the headers, a paragraph of plain comments speaks for the declarations after it, and Doxygen would drop it. This
# makes it the title of a group of members, or before the namespace, the file's description. Line numbers are kept.

function closeGroup() {
  if (groupIsOpen) printf "/** @} */ "
  groupIsOpen = 0
}

# Prints the paragraph, with one line break in it.
function printParagraph(end, title) {
  if (!isInNamespace) {
    printf "/** @file\n%s */", text
    return
  }
  closeGroup()
  end = match(text, /\. /) ? RSTART : length(text)
  title = substr(text, 1, end - 1)
  gsub(/`/, "", title)
  printf "/** @name %s\n%s @{ */", title, substr(text, end + 1)
  groupIsOpen = 1
  groupIsInClass = isIndented
}

/^ *\/\/ / {
  isIndented = /^ /
  sub(/^ *\/\/ /, "")
  text = lines++ ? text " " $0 : $0
  next
}

lines > 0 {
  if ($0 == "") { printParagraph(); lines-- }
  for (; lines > 0; lines--) print ""
}

/^namespace / { isInNamespace = 1 }
groupIsInClass && /^(private:|protected:|};)/ { closeGroup() }
!groupIsInClass && /^(class|struct|template|namespace|})/ { closeGroup() }
{ print }
