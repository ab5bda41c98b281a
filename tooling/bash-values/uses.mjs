// What a script can do with a value in the end. `§` is the value, and `X`, `Y` and `F` become fresh names.

/** Each prints the value between angle brackets, whatever it holds. */
export const AS_TEXT = [
  'printf "<%s>" "§"',
  'echo -n "<§>"',
  'declare -A X; X["k§"]="§"; printf "<%s>" "${X["k§"]}"',
  'declare -A X; Y="k§"; (( X[$Y]++ )); printf "<%s>" "${Y#k}"',
  'declare -A X; Y="k§"; [[ -v X[$Y] ]] || printf "<%s>" "${Y#k}"',
  "declare -A X; Y=\"k§\"; unset 'X[$Y]'; printf '<%s>' \"${Y#k}\"",
  'X="§"; [ "$X" = "$X" ] && printf "<%s>" "$X"',
  'X="§"; (( ${#X} >= 0 )) && printf "<%s>" "$X"',
  'X="§"; [[ $X == "$X" ]] && printf "<%s>" "$X"',
  'X="§"; eval \'printf "<%s>" "$X"\'',
  'X="§"; (trap \'printf "<%s>" "$X"\' EXIT)',
  'bash -c \'printf "<%s>" "$1"\' bash "§"',
  'ENV="§"; printf "<%s>" "$ENV"',
  'F() { "$@"; }; F printf "<%s>" "§"',
  'X=(printf "<%s>" "§"); "${X[@]}"',
];

/** Bash looks into the value again. Given `1`, each succeeds and prints `<1>`. */
export const LOOKED_INTO = [
  'echo -n "<$(( § ))>"',
  'echo -n "<$[ § ]>"',
  'X="§"; echo -n "<$(( X ))>"',
  'X="§"; Y=X; echo -n "<$(( Y * 1 ))>"',
  'X=("§"); echo -n "<$(( X[0] ))>"',
  'declare -A X=([k]="§"); echo -n "<$(( X[k] ))>"',
  '(( X = § )); echo -n "<$X>"',
  'X="§"; (( X++ )); echo -n "<$(( X - 1 ))>"',
  'X="§"; for (( Y = 0; Y < X; Y++ )); do :; done; echo -n "<$Y>"',
  'for (( Y = §; Y < 2; Y++ )); do echo -n "<$Y>"; break; done',
  'let "X = §"; echo -n "<$X>"',
  '[[ "§" -eq 1 ]] && echo -n "<1>"',
  'X="§"; [[ 2 -gt X ]] && echo -n "<1>"',
  'X=(0 1); echo -n "<${X[§]}>"',
  'X[§]=a; echo -n "<${!X[@]}>"',
  'X=(["§"]=a); echo -n "<${!X[@]}>"',
  'X=01; echo -n "<${X:§}>"',
  'X=11; echo -n "<${X:0:§}>"',
  'X=(0 1); echo -n "<${X[@]:§:1}>"',
  'declare -i X="§"; echo -n "<$X>"',
  'declare -i X; X+="§"; echo -n "<$X>"',
  'declare -i X; read -r X <<< "§"; echo -n "<$X>"',
  'declare -i X; printf -v X %s "§"; echo -n "<$X>"',
  'declare -i X; for X in "§"; do echo -n "<$X>"; done',
  'declare -ai X; mapfile -t X <<< "§"; echo -n "<$X>"',
  'declare -i X; declare -n Y=X; Y="§"; echo -n "<$X>"',
  'F() { local -i X=$1; echo -n "<$X>"; }; F "§"',
  'X="§"; eval \'echo -n "<$((X))>"\'',
  'X="§"; (trap \'echo -n "<$((X))>"\' EXIT)',
  'bash -c \'echo -n "<$(($1))>"\' bash "§"',
  'X="§" bash -c \'echo -n "<$((X))>"\'',
  'cat <<END | tr -d "\\n"\n<$(( § ))>\nEND\n:',
  'X=(a b); unset "X[§]"; echo -n "<${#X[@]}>"',
  'X=(a b); Y="§"; unset \'X[Y]\'; echo -n "<${#X[@]}>"',
  'X=(a b); Y="§"; unset \'X[$Y]\'; echo -n "<${#X[@]}>"',
  'declare -A X=([1]=a [2]=b); unset "X[§]"; echo -n "<${#X[@]}>"',
  'printf -v "X[§]" a; echo -n "<${!X[@]}>"',
  'declare -A X; printf -v "X[§]" a; echo -n "<${!X[@]}>"',
  'declare -A X; read "X[§]" <<< a; echo -n "<${!X[@]}>"',
  'declare -A X; declare "X[§]=a"; echo -n "<${!X[@]}>"',
  'declare -A X; declare X["§"]=a; echo -n "<${!X[@]}>"',
  'declare -A X; let "X[§]++"; echo -n "<${!X[@]}>"',
  'declare -A X; Y="X[§]"; (( $Y++ )); echo -n "<${!X[@]}>"',
  'declare -A X="([§]=a)"; echo -n "<${!X[@]}>"',
  'false && declare -A X; Y="§"; X[$Y]=a; echo -n "<${!X[@]}>"',
  'X=(0 1); Y="X[§]"; echo -n "<${!Y}>"',
  'X=(0 1); declare -n Y="X[§]"; echo -n "<$Y>"',
  'X=(0 1); test -v "X[§]" && echo -n "<1>"',
  'X=(0 1); [[ -v X[§] ]] && echo -n "<1>"',
  '(F() { echo -n "<$((X))>"; }; trap F EXIT TERM; X="§"; exit; X=1)',
  'declare -a X="§"; echo -n "<$X>"',
  'X=(); declare X="§"; echo -n "<$X>"',
  'export -a X="§"; echo -n "<$X>"',
  'X="§"; echo -n "<${X@P}>"',
  'echo -n "<$(compgen -W "§")>"',
  'echo -n "<1>" >&"§"',
  'X="§"; [ $X = 1 ] && echo -n "<1>"',
  'printf "§" a > /dev/null; echo -n "<1>"',
  'Y="§"; exec {X[Y]}< /dev/null; echo -n "<${!X[@]}>"',
  '(PS4="§"; set -x; :) 2> /dev/null; echo -n "<1>"',
  "X=\"§\"; (PS4='$((X))'; set -x; :) 2> /dev/null; echo -n '<1>'",
  ...["RANDOM", "SRANDOM", "OPTIND", "HISTCMD", "SECONDS"].flatMap((name) => [
    `${name}="§"; echo -n "<1>"`,
    `declare ${name}="§"; echo -n "<1>"`,
    `read -r ${name} <<< "§"; echo -n "<1>"`,
  ]),
];

/** The value is a name or an option, or there are two: `{{w}}` is a word that gives the other its power. */
export const NAMING = [
  'unset "§"',
  'unset -v -- "§"',
  'read -r "§" <<< 1',
  'printf -v "§" 1',
  'declare "§"',
  'declare "§=1"',
  'export "§"',
  'X="§"; export $X',
  'X="§"; declare $X',
  'F() { local "$1"; }; F "§"',
  'X="§"; : "${!X}"',
  'X="§"; : "${!X:-a}"',
  'declare -n X="§"; : "$X"',
  'declare -n X; X="§"; X=1',
  'declare -n X; for X in "§"; do : "$X"; done',
  '[ -v "§" ]',
  '[[ -v "§" ]]',
  ': & wait -p "§" -n',
  ': & wait -n "§"',
  'BASH_ENV="§" bash -c :',
  'env BASH_ENV="§" bash -c :',
  "[ {{list}} = ok ]",
  "test {{list}}",
  'F() { [ "$@" ]; }; F {{list}}',
  "printf {{list}}",
  "export {{list}}",
  "compgen {{list}}",
  '[ {{w}} "§" ]',
  'printf {{w}} "§" 1',
  'declare {{w}} X="§"; : "$X"',
  'declare "{{w}}=§"; set -x; :',
  'export "{{w}}=§"; bash -c :',
  'read -r {{w}} <<< "§"',
  'printf -v {{w}} %s "§"',
  'declare -n X={{w}}; X="§"',
  'held="§"; set -- {{w}}; : $(( $1 ))',
  'held="§"; X={{w}}; : $(( ${!X} ))',
  'F() { : $(( $1$2 )); }; F {{w}} "§"',
];

/** The value is given to something that reads code, so `validate` must warn. */
export const AS_CODE = [
  'eval "§"',
  'eval ": §"',
  'X=eval; $X ": §"',
  'F() { "$@"; }; F eval ": §"',
  '(trap ": §" EXIT)',
  'bash -c ": §"',
  'env X=1 sh -ec ": §"',
  'timeout 5 bash -o pipefail -c ": §"',
  'echo ": §" | bash',
  'bash <<< ": §"',
  "sh -s <<END\n: §\nEND\n:",
  'source <(echo ": §")',
  'echo ": §" > X.sh; . ./X.sh',
  'echo ": §" | tee X.sh > /dev/null; bash X.sh',
  'echo "§" | xargs -d "\\n" -I % sh -c ": %"',
  'compgen -C ": §" a',
  'mapfile -C ": §" -c 1 <<< a',
  'shopt -s expand_aliases; alias X=": §"; eval X',
  'eval "echo \'$(printf %q "§")\'"',
  'X="§"; $X',
  'awk "BEGIN { system(\\": §\\") }"',
  'echo a | sed "s|a|: §|e"',
];

/** `suspend` would stop the test. `kill` is only ever asked for a signal's name. */
export const BUILTINS =
  `. : [ alias bg bind break builtin caller cd command compgen complete compopt continue declare dirs
  disown echo enable eval exec exit export false fc fg getopts hash help history jobs let local logout mapfile popd printf
  pushd pwd read readarray readonly return set shift shopt source test times trap true type typeset ulimit umask unalias
  unset wait`
    .split(/\s+/)
    .concat("kill -l");

export const SPECIAL_VARIABLES =
  `BASH BASHOPTS BASHPID BASH_ALIASES BASH_ARGC BASH_ARGV BASH_ARGV0 BASH_CMDS BASH_COMMAND
  BASH_COMPAT BASH_ENV BASH_EXECUTION_STRING BASH_LINENO BASH_LOADABLES_PATH BASH_REMATCH BASH_SOURCE BASH_SUBSHELL
  BASH_VERSINFO BASH_VERSION BASH_XTRACEFD CDPATH CHILD_MAX COLUMNS COMPREPLY COMP_CWORD COMP_KEY COMP_LINE COMP_POINT
  COMP_TYPE COMP_WORDBREAKS COMP_WORDS COPROC DIRSTACK EMACS ENV EPOCHREALTIME EPOCHSECONDS EUID EXECIGNORE FCEDIT FIGNORE
  FUNCNAME FUNCNEST GLOBIGNORE GROUPS HISTCMD HISTCONTROL HISTFILE HISTFILESIZE HISTIGNORE HISTSIZE HISTTIMEFORMAT HOME
  HOSTFILE HOSTNAME HOSTTYPE IFS IGNOREEOF INPUTRC INSIDE_EMACS LANG LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC
  LC_TIME LINENO LINES MACHTYPE MAIL MAILCHECK MAILPATH MAPFILE OLDPWD OPTARG OPTERR OPTIND OSTYPE PATH PIPESTATUS
  POSIXLY_CORRECT PPID PROMPT_COMMAND PROMPT_DIRTRIM PS0 PS1 PS2 PS3 PS4 PWD RANDOM READLINE_ARGUMENT READLINE_LINE
  READLINE_MARK READLINE_POINT REPLY SECONDS SHELL SHELLOPTS SHLVL SRANDOM TIMEFORMAT TMOUT TMPDIR UID auto_resume
  histchars`.split(/\s+/);

/** What may follow `${X`. */
export const OPERATORS = [
  ...[
    ":-",
    ":=",
    ":+",
    ":?",
    "-",
    "#",
    "##",
    "%",
    "%%",
    "/",
    "//",
    "/a/",
    "/#a/",
    "^",
    "^^",
    ",",
    ",,",
    ":",
    ":0:",
  ].map((operator) => `${operator}§`),
  ..."UuLQEPAKak".split("").map((letter) => `@${letter}`),
  "[§]",
  "[@]:§",
];
