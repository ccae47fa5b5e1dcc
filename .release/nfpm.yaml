# The .deb and the .rpm. The script beside this lays out the sources, and sets the variables.
name: cellwire
version: ${VERSION}
arch: ${GOARCH}
section: science
priority: optional
maintainer: The cellwire developers
description: |
  Terminal editor and player for Conway's Life and WireWorld
  It runs Golly's rules and files, identifies patterns, searches soups,
  and routes, compiles and tests circuits.
suggests: [golly]
umask: 0o022
rpm:
  buildhost: localhost
contents:
  - { src: cellwire, dst: /usr/bin/cellwire }
  - { src: cellwire.1.gz, dst: /usr/share/man/man1/cellwire.1.gz }
  - { src: README.md, dst: /usr/share/doc/cellwire/README.md }
  - { src: docs/*, dst: /usr/share/doc/cellwire/docs/ }
  - { src: completion.bash, dst: /usr/share/bash-completion/completions/cellwire }
  - { src: completion.fish, dst: /usr/share/fish/vendor_completions.d/cellwire.fish }
  - { src: completion.zsh, dst: /usr/share/zsh/vendor-completions/_cellwire, packager: deb }
  - { src: completion.zsh, dst: /usr/share/zsh/site-functions/_cellwire, packager: rpm }
