packages:
  - packages/*
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - "@swc/core"
  - protobufjs
