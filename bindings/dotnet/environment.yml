# Both runtimes that the C# binding is tested on.
name: surefoot-dotnet
channels: [conda-forge, nodefaults]
dependencies:
  - dotnet-sdk=8.0.408
  - mono=6.12.0.199
