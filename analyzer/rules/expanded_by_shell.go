package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var expandedByShell = Rule{
	Rule: report.Rule{
		ID:       "expanded-by-shell",
		Severity: report.Error,
		Summary:  "The shell or Compose replaces a $Value, a $1 or a ${topic} that was meant for Connect.",
		Explanation: "In double quotes and in a heredoc with an unquoted marker, the shell replaces each variable, and one that is not set leaves nothing. " +
			"Compose does the same to a command, whatever its quotes. Write `\\$` for the shell and `$$` for Compose. A variable that the script " +
			"sets is left alone. The finding is a warning when the script may have been given a value: by a file that it loads, or as an argument.",
		Fixes: "Escapes the `$` of each variable that was certainly meant for Connect.",
		Bad:   maskScript("$Value"),
		Good:  maskScript(`\$Value`),
	},
	Check:            checkExpandedByShell,
	HoldsWhenManaged: true,
}

func maskScript(variant string) []report.ExampleFile {
	return example("deploy.sh", `curl -X PUT --json @- "$CONNECT/connectors/audit-file/config" <<EOF
{
  "connector.class": "FileStreamSink",
  "topics": "audit",
  "transforms": "mask",
  "transforms.mask.type": "`+maskFieldClass+variant+`",
  "transforms.mask.fields": "ssn"
}
EOF
`)
}

func checkExpandedByShell(p *Pass) {
	reported := map[string]bool{}
	for _, e := range p.Expansions {
		setting := p.Config.Setting(e.Key)
		if e.Assigned || reported[e.Key] || setting == nil {
			continue
		}
		loss, certain := p.lossOf(e, setting)
		if loss == "" {
			continue
		}
		reported[e.Key] = true
		written, remedy := "${"+e.Name+"}", `write \$ for the $, or put the text in single quotes`
		if text := e.Span.Text(); !strings.Contains(text, "{") {
			written = "$" + e.Name
		} else if strings.Contains(text, ":") {
			written = "${" + e.Name + ":…}"
		}
		if e.By == document.ByCompose {
			remedy = "write $$ for the $"
		}
		p.Report(setting, "%s replaces %s in %s before Connect sees it, so %s; %s", e.By, written, keyOf(setting), loss, remedy).assuming(!certain).Fix = p.escapesOf(setting)
	}
}

// escapesOf is nil unless every variable that a setting loses was certainly meant for Connect.
func (p *Pass) escapesOf(setting *connect.Setting) *fix.Intent {
	var spans []document.Span
	value, rest := "", setting.Value
	for _, e := range p.Expansions {
		if e.Key != setting.Key || e.Assigned {
			continue
		}
		loss, certain := p.lossOf(e, setting)
		if loss == "" {
			continue
		}
		written := "$" + strings.TrimLeft(e.Span.Text(), `\$`)
		before, after, found := strings.Cut(rest, "${"+e.Name+"}")
		// Connect knows no ${Value} and no ${1}, so an escape alone does not mend them.
		if !certain || !found || written[1] == '{' && (e.Name == "Key" || e.Name == "Value" || strings.Trim(e.Name, "0123456789") == "") {
			return nil
		}
		value, rest, spans = value+before+written, after, append(spans, e.Span)
	}
	return &fix.Intent{Title: "escape the $ in " + keyOf(setting), Steps: []fix.Step{fix.Escape(setting, value+rest, spans)}}
}

// lossOf says what goes wrong without a variable that was meant for Connect. It is empty for the script's own.
func (p *Pass) lossOf(e connect.Expansion, setting *connect.Setting) (loss string, certain bool) {
	if _, path, _ := strings.Cut(e.Span.Text(), "{"+e.Name+":"); slices.Contains([]string{"file", "directory", "env"}, e.Name) && path != "" {
		if first := path[0]; first == '/' || first == '.' || 'A' <= first && first <= 'Z' {
			return "the config provider is never asked", true
		}
	}
	// A default, as in ${topic:-orders}, shows that the variable is the script's.
	if strings.Trim(e.Span.Text(), `\${}`) != e.Name {
		return "", false
	}
	if e.Name == "Key" || e.Name == "Value" {
		if class, isSuffix := strings.CutSuffix(setting.Value, "${"+e.Name+"}"); isSuffix && class != "" && strings.HasSuffix(e.Key, ".type") {
			return "the class loses its suffix and " + rejected, true
		}
	}
	if !connect.ReadsVariables(e.Key) {
		return "", false
	}
	regex := p.Config.Get(strings.TrimSuffix(e.Key, "replacement") + "regex").Text
	if group, err := strconv.Atoi(e.Name); err == nil {
		// Sending every topic to the script's argument is more likely than renaming each to itself.
		if regex == "" || group > strings.Count(regex, "(") || regex == "(.*)" && setting.Value == "${1}" {
			return "", false
		}
		return "the name gets the script's argument, or nothing, in place of what the regex matched", !e.UsedElsewhere && !e.InFunction
	}
	isPlugins := slices.Contains([]string{"topic", "timestamp", "routedByValue"}, e.Name) || strings.Contains(regex, "(?<"+e.Name+">")
	if !isPlugins || e.UsedElsewhere {
		return "", false
	}
	return "that part of the name is left empty", !e.MayBeInherited
}
