version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forbidigo
    - lll
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    # Imports run main → model → patterns → engine.
    depguard:
      rules:
        engine:
          files: ["${base-path}/engine/**", "!${base-path}/engine/bench/**", "!$test"]
          deny:
            - { pkg: cellwire/patterns, desc: the engine knows no files }
        below-model:
          files: ["${base-path}/engine/**", "${base-path}/patterns/**"]
          deny:
            - { pkg: cellwire/model, desc: only main imports the editor }
            - { pkg: github.com/charmbracelet, desc: only the editor knows the terminal }
        below-cli:
          files: ["$all", "!${base-path}/model/cli/**"]
          deny:
            - { pkg: github.com/alecthomas/kong, desc: only model/cli knows the command line }
    forbidigo:
      forbid:
        - { pattern: ^time\.Sleep$, msg: wait for a condition instead }
    lll:
      line-length: 120
      tab-width: 4
    revive:
      rules:
        - name: exported
        - name: var-naming
        - name: unused-parameter
        - name: unreachable-code
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
