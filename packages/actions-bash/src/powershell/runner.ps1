# Reads the message, binds its values with PowerShell's own parser, and runs the script. Each placeholder arrives as
# ${marker}, which is already right in double quotes. Where it stands alone it gets the typed value; single-quoted
# strings and words such as {{name}}.txt are rewritten with double quotes.
using namespace System.Management.Automation.Language
[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
if ($PSStyle) { $PSStyle.OutputRendering = 'PlainText' }
$__catalyst_script = & {
  function Read-Fields($line) {
    foreach ($field in $line.Split(' ')) {
      $text = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($field.Substring(1)))
      switch ($field[0]) { s { $text } i { [long]$text } d { [double]$text } b { $text -eq 'true' } n { $null } }
    }
  }
  function Stop-Step($message) { [Console]::Error.WriteLine($message); exit 1 }

  $lines = [IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd().Split([char]10)
  if ($lines[-1] -ne 'end') { exit 125 }
  $code, $prefix, $strict = Read-Fields $lines[0]
  $sources = @{}
  for ($index = 1; $index -lt $lines.Count - 1; $index++) {
    $fields = @(Read-Fields $lines[$index])
    $sources[$fields[0]] = $fields[1]
    $items = [object[]]::new($fields.Count - 4)
    [Array]::Copy($fields, 4, $items, 0, $items.Count)
    $variables = $ExecutionContext.SessionState.PSVariable
    $variables.Set('global:' + $fields[0], $fields[2])
    if ($fields[3]) { $variables.Set('global:' + $fields[0] + 'data', $items) }
    else { $variables.Set('global:' + $fields[0] + 'data', $items[0]) }
  }

  $reference = '\$\{' + $prefix + '\d+_\}'
  $word = '(?!-\w+:)(?:' + $reference + '|[\w./\\:=+%-])+'
  $tokens = $errors = $null
  $tree = [Parser]::ParseInput($code, [ref]$tokens, [ref]$errors)
  $edits = [Collections.Generic.SortedList[int, object]]::new()
  $covered = 0
  foreach ($node in $tree.FindAll({ $sources.Count -and ($args[0] -is [CommandParameterAst] -or $args[0].Extent.Text.Contains($prefix)) }, $true)) {
    $text = $node.Extent.Text
    $start = $node.Extent.StartOffset
    $alone = $text -cmatch ('^' + $reference + '$')
    $isWord = $node.Parent -is [CommandAst] -or $node.Parent -is [FileRedirectionAst]
    if ($start -lt $covered) { continue }
    if ($node -is [CommandParameterAst]) {
      # The parser ends an option such as -I{{folder}} at the reference's brace.
      $text = [regex]::new('\G' + $word + '(?=[\s;|)}]|$)').Match($code, $start).Value
      if (-not $text.Contains($prefix)) { continue }
    }
    $length = $text.Length
    if ($node -is [StringConstantExpressionAst] -and $node.StringConstantType -like 'SingleQuoted*') {
      $escaped = $node.Value -creplace ('(?!' + $reference + ')[`$"\u201c-\u201e]'), '`$0'
      $padding = [string][char]10 * ($text.Split([char]10).Count - $node.Value.Split([char]10).Count)
      $text = '"' + $escaped + '$(' + $padding + ')"'
    }
    elseif ($alone -and $node -is [VariableExpressionAst] -and $node.Parent -isnot [ExpandableStringExpressionAst]) {
      $text = $text.TrimEnd('}') + 'data}'
    }
    elseif ($isWord -and -not $alone -and $node -isnot [FileRedirectionAst] -and $text -cmatch ('^' + $word + '$')) {
      $text = '"' + $text + '"'
    }
    else { continue }
    $covered = $start + $length
    $edits[$start] = $text, $length
  }
  for ($index = $edits.Count - 1; $index -ge 0; $index--) {
    $text, $length = $edits.Values[$index]
    $code = $code.Remove($edits.Keys[$index], $length).Insert($edits.Keys[$index], $text)
  }

  $tree = [Parser]::ParseInput($code, [ref]$tokens, [ref]$errors)
  if ($errors) {
    $message = "Syntax error on line $($errors[0].Extent.StartLineNumber): $($errors[0].Message)"
    foreach ($marker in $sources.Keys) {
      $message = $message.Replace('${' + $marker + '}', $sources[$marker]).Replace('${' + $marker + 'data}', $sources[$marker])
    }
    Stop-Step $message
  }
  foreach ($marker in $sources.Keys) {
    $bound = $tree.Find({ $args[0] -is [VariableExpressionAst] -and $args[0].VariablePath.UserPath.StartsWith($marker) }, $true)
    if ($bound -or $tokens.Where({ $_.Kind -eq 'Comment' -and $_.Text.Contains($marker) })) { continue }
    Stop-Step "$($sources[$marker]) cannot be bound where it stands. Put it in double quotes, with no backtick or dollar sign before it."
  }
  if ($strict) {
    $global:ErrorActionPreference = 'Stop'
    $global:PSNativeCommandUseErrorActionPreference = $true
  }
  if ($tree.EndBlock.Unnamed) { $code += [string][char]10 * 2 + '$global:__catalyst_failed = -not $?' }
  [scriptblock]::Create($code)
}
$__catalyst_failed = $false
. $__catalyst_script | Out-Default
if ($__catalyst_failed) { if ($LASTEXITCODE) { exit $LASTEXITCODE } else { exit 1 } }
