version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - unconvert
    - unparam
    - usetesting
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: # so that the generator reads as assembly
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
    depguard:
      rules: # scripts/check-import-rules.sh has a bad import for each
        internal-imports-nothing-public:
          list-mode: lax
          files: ["${base-path}/internal/**"]
          allow: [github.com/pixcl/pixcl/internal/]
          deny:
            - { pkg: github.com/pixcl/pixcl, desc: whole jobs belong in public packages }
        base-is-the-bottom:
          files: ["${base-path}/internal/base/**"]
          deny:
            - { pkg: github.com/pixcl/pixcl/internal/engine, desc: imports point the other way }
            - { pkg: github.com/pixcl/pixcl/internal/driver, desc: imports point the other way }
        engine-knows-no-driver:
          files: ["${base-path}/internal/engine/**"]
          deny:
            - { pkg: github.com/pixcl/pixcl/internal/driver, desc: imports point the other way }
        op-stands-alone:
          list-mode: strict
          files: ["${base-path}/internal/engine/op/*.go", "!$test"]
          allow: [$gostd]
        cpu-programs-link-no-driver:
          files: ["${base-path}/pipeline/*.go", "${base-path}/frame/*.go", "${base-path}/filters/*.go", "${base-path}/cpubackend/**", "!$test"]
          deny:
            - { pkg: github.com/ebitengine/purego, desc: needs cgo on Android }
            - { pkg: github.com/pixcl/pixcl/clbackend, desc: devices are handed to pipeline }
            - { pkg: github.com/pixcl/pixcl/devices, desc: devices are handed to pipeline }
            - { pkg: github.com/pixcl/pixcl/internal/driver/cl, desc: devices are handed to pipeline }
            - { pkg: github.com/pixcl/pixcl/imageio, desc: links purego }
        filters-see-no-back-end:
          files: ["${base-path}/filters/*.go", "!$test"]
          deny:
            - { pkg: github.com/pixcl/pixcl/cpubackend, desc: filters lower to ops }
            - { pkg: github.com/pixcl/pixcl/pipeline, desc: imports point the other way }
        back-ends-see-no-filter:
          files: ["${base-path}/cpubackend/**", "${base-path}/clbackend/**", "!$test"]
          deny:
            - { pkg: github.com/pixcl/pixcl/filters, desc: back ends run ops }
            - { pkg: github.com/pixcl/pixcl/pipeline, desc: imports point the other way }
        driver-knows-no-images:
          files: ["${base-path}/internal/driver/cl/*.go", "!$test"]
          deny:
            - { pkg: image, desc: belongs in clbackend }
            - { pkg: github.com/pixcl/pixcl/internal/engine, desc: belongs in clbackend }
        metadata-knows-no-format:
          files: ["${base-path}/imageio/internal/metadata/**"]
          deny:
            - { pkg: github.com/pixcl/pixcl/imageio/internal/format, desc: imports point the other way }
        the-app-state-knows-no-ui:
          files: ["${base-path}/app/internal/session/**", "${base-path}/app/internal/edit/**", "${base-path}/app/internal/preview/**", "${base-path}/app/internal/store/**"]
          deny:
            - { pkg: fyne.io, desc: widgets live in the editor and the screens }
            - { pkg: github.com/pixcl/pixcl/app/kit, desc: widgets live in the editor and the screens }
        built-in-parts-use-only-the-host:
          list-mode: lax
          files: ["${base-path}/app/internal/screens/**", "${base-path}/app/internal/tools/adjust/**", "${base-path}/app/internal/tools/crop/**", "!$test"]
          allow: [github.com/pixcl/pixcl/app/internal/host, github.com/pixcl/pixcl/app/internal/screens/]
          deny:
            - { pkg: github.com/pixcl/pixcl/app/internal, desc: they prove that Host and kit are enough }
            - { pkg: github.com/pixcl/pixcl/internal, desc: another program could not import it }
        only-the-app-links-a-ui:
          files: [$all, "!${base-path}/app/**", "!${base-path}/examples/scanner/**"]
          deny:
            - { pkg: fyne.io, desc: widgets live in app }

formatters:
  enable:
    - gofmt
