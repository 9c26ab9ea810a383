appId: app.steelyard.desktop
artifactName: Steelyard-${version}-${os}-${arch}.${ext}
directories:
  output: dist
icon: resources/icon.png
files:
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/node-addon-api'
  # A folder that is named by `from` is copied whole. From a plain pattern, electron-builder drops the kinds of file that
  # it takes for leftovers, such as the `.d.ts` that New model reads.
  - { from: bin, to: bin }
  - { from: out, to: out, filter: '!.stamp' }
  - { from: resources, to: resources }
# The code is a few bundles, so an archive would save nothing. As plain files, the SQLite module, the workers' entry
# and the examples are read exactly as in a checkout.
asar: false
# One SQLite binary serves Node and Electron.
npmRebuild: false
publish: null
electronFuses:
  # The command line is the app's own program, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature without which Apple's processors start nothing.
  resetAdHocDarwinSignature: true
extraResources:
  - from: packaging/bin
    to: bin
fileAssociations:
  - ext: steelyard
    name: Steelyard project
    description: Steelyard project
    mimeType: application/x-steelyard

win:
  target: nsis
nsis:
  oneClick: false
  # electron-builder registers a file type only for all users.
  perMachine: true
  installerLanguages: [en_US, ko_KR]

mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]

linux:
  # `steelyard` is the command line.
  executableName: steelyard-desktop
  category: Development
  maintainer: Steelyard maintainers
  target: [deb, tar.gz]
deb:
  fpm: [packaging/deb/steelyard=/usr/bin/steelyard]
