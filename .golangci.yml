version: "2"
linters:
  default: standard
  enable: [errorlint, unconvert, unparam, nilerr, wastedassign, usetesting, revive]
  settings:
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
