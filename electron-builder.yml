# Changing appId breaks upgrades on Windows.
appId: app.assay-bridge.desktop
directories:
  output: release
# scripts/draw-icons.js draws it.
icon: main/desktop/icons/app.png
publish: null

# `npm run test:package` checks this list against what the app imports.
files:
  - dist/{desktop*.js,*-worker.cjs}
  - dist/{icons,renderer}/**
  - "!**/*.map"
  # Node 20's SQLite driver, and what installs it.
  - "!node_modules/{better-sqlite3-node20,prebuild-install,bindings,file-uri-to-path}{,/**}"
  - "!node_modules/{base64-js,bl,buffer,chownr,decompress-response,deep-extend,detect-libc,end-of-stream}{,/**}"
  - "!node_modules/{expand-template,fs-constants,github-from-package,ieee754,inherits,ini,mimic-response}{,/**}"
  - "!node_modules/{minimist,mkdirp-classic,napi-build-utils,node-abi,once,pump,rc,readable-stream}{,/**}"
  - "!node_modules/{safe-buffer,semver,simple-concat,simple-get,string_decoder,strip-json-comments}{,/**}"
  - "!node_modules/{tar-fs,tar-stream,tunnel-agent,util-deprecate,wrappy}{,/**}"
  # What the command line opens a browser with.
  - "!node_modules/{open,bundle-name,default-browser,default-browser-id,define-lazy-prop,is-docker}{,/**}"
  - "!node_modules/{is-in-ssh,is-inside-container,is-wsl,powershell-utils,run-applescript,wsl-utils}{,/**}"
  # The parser's worker has it inside.
  - "!node_modules/sax{,/**}"
  # Sources, builds for browsers, and the fonts that no certificate uses.
  - "!node_modules/{better-sqlite3/deps,better-sqlite3/src,zod/src,xlsx/dist}{,/**}"
  - "!node_modules/pdfkit/js/pdfkit.{standalone.js,browser.mjs}"
  - "!node_modules/dejavu-fonts-ttf/{*.txt,ttf/!(DejaVuSansCondensed|DejaVuSansCondensed-Bold).ttf}"
  # Other systems' SQLite. So build each installer on the system that it is for.
  - "!node_modules/better-sqlite3/prebuilds/!(${platform}-*)"

# better-sqlite3 carries an N-API binary for each system. A packed one would be copied to a temporary file.
npmRebuild: false
asarUnpack:
  - "**/*.node"

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Setting fuses breaks the signature without which Apple silicon refuses an unsigned build.
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: false
  perMachine: true
  # An uninstall must never take the lab's results with it.
  deleteAppDataOnUninstall: false

mac:
  target: dmg
  category: public.app-category.productivity

linux:
  target: [AppImage, deb]
  category: Science
  # A deb links it into /usr/bin, where `assay-bridge` may be the command line.
  executableName: assay-bridge-desktop
  # A deb must name a maintainer and a home page. Set your own before you hand one out.
  maintainer: The Assay Bridge maintainers <maintainers@example.com>
appImage:
  # The builder's default is --no-sandbox.
  executableArgs: []
extraMetadata:
  homepage: https://example.com/assay-bridge
