#pragma once

#include "logic/file_watch.hpp"
#include "logic/opening.hpp"

namespace surefoot::viewer {

/// A session and the files around it. Once it is open, what fails becomes its `notice`, and the session goes on.
class Stage {
public:
    struct Notice {
        std::string text;
        bool failure = false;  ///< It stays until the next notice. Any other fades.
        double age = 0;        ///< In seconds.
    };

    [[nodiscard]] static Result<Stage> open(const cli::PlayArguments& given);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    /// Of the file that is open, without its folder.
    [[nodiscard]] std::string name() const;
    /// Advances the session, and reloads the file if it has changed.
    void advance(double elapsed);
    /// The hero stays where it is and as it was tuned, and the timeline starts afresh.
    void reload();
    /// Goes so many steps forward or back, and pauses.
    void moveBy(int64_t steps);
    void tune(const MoverSettings& settings);

    [[nodiscard]] std::span<const ListedFinding> findings() const { return findings_; }
    /// Null if there are none.
    [[nodiscard]] const ListedFinding* finding() const { return findings_.empty() ? nullptr : &findings_[chosen_]; }
    void showFinding(size_t index);

    std::string scenePath, characterPath, recordingPath;  ///< Where the next three save.
    void saveScene();
    /// The hero's settings alone, for `--character`.
    void saveCharacter();
    void saveRecording();

    [[nodiscard]] const Notice& notice() const { return notice_; }
    /// Makes a notice of a failure, or else of `success` if there is one. Both go to standard error too.
    void report(const Status& status, const std::string& success = {});

private:
    Stage(cli::PlayArguments arguments, Session session, FileWatch watch);
    [[nodiscard]] std::optional<Carried> carried() const;
    [[nodiscard]] Status checkOutput(const std::string& path, std::string_view ending) const;
    Status writeScene();
    Status writeCharacter() const;

    cli::PlayArguments arguments_;
    Session session_;
    FileWatch watch_;
    std::vector<ListedFinding> findings_;
    size_t chosen_ = 0;
    std::optional<input::Set> tuned_;  ///< The settings that the player has changed, which outrank the file's.
    double sinceLook_ = 0;
    Notice notice_;
};

}  // namespace surefoot::viewer
