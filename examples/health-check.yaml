name: health-check
description: Measures a project's source, and writes a short report on its size, its largest files and its open notes.

inputs:
  - string: folder
    description: The folder to look at
    default: packages
  - string: pattern
    description: The files that count as source
    default: "*/src/**/*.ts"
  - boolean: review
    description: Wait for a person to approve the report
    default: false

outputs:
  files: number
  lines: number
  report: string

steps:
  - parallel:
      - name: sources
        file-list: "{{folder}}"
        pattern: "{{pattern}}"
        relativeTo: cwd
      - name: history
        bash: git log -5 --format='- %s' 2>/dev/null || true
        idempotent: true

  - name: measured
    idempotent: true
    script: |
      return get("sources").map((file) => {
        const lines = fs.readFileSync(file, "utf8").trimEnd().split("\n");
        return { file, lines: lines.length, notes: lines.filter((line) => /\b(TODO|FIXME)\b/.test(line)).length };
      });

  - var: files
    value: "{{measured.length}}"
  - var: lines
    value: ${{ measured.reduce((sum, one) => sum + one.lines, 0) }}
  - var: largest
    value: ${{ measured.toSorted((a, b) => b.lines - a.lines).slice(0, 5) }}

  - name: written
    file-write: xe://reports/health.md
    content: |
      # Health of {{folder}}

      {{files}} files, {{lines}} lines, ${{ measured.reduce((sum, one) => sum + one.notes, 0) }} open notes.

      ## Largest files

      ${{ largest.map((one) => `- ${one.file}: ${one.lines} lines`).join("\n") }}

      ## Latest commits

      {{history.stdout}}
    gates:
      - file-not-empty: xe://reports/health.md
      - expression: files > 0

  - checkpoint: Is {{written.path}} right?
    when: review

  - var: report
    value: "{{written.path}}"
