version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
  settings:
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
