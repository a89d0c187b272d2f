version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gochecksumtype
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
  settings:
    gochecksumtype: # checks the type switches over an interface that is marked //sumtype:decl
      default-signifies-exhaustive: false
    misspell:
      ignore-rules: [maked]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable # generated code is held to the same standard
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
  exclusions:
    generated: disable
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
