version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - gochecksumtype
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(slog\.((Debug|Info|Warn|Error|Log)(Context|Attrs)?|With|Default)|log\.(Print|Fatal|Panic|Default).*)$
          msg: the runtime logs through the server's logger, which WithLogger sets
    gochecksumtype: # checks the type switches over an interface that is marked //sumtype:decl
      default-signifies-exhaustive: false
    misspell:
      ignore-rules: [maked]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable # generated code is held to the same standard
    rules:
      - linters: [forbidigo]
        path-except: ^runtime/
      - linters: [forbidigo]
        path: _test\.go$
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
