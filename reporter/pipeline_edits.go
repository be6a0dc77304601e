package reporter

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// These mark what is no stage of the connector: another connector that its change reaches.
const (
	affected report.Edit = "affected"
	cutOff   report.Edit = "cut off"
)

// editLook is how an edit is marked. The sign and the edit's name say what the colour says.
type editLook struct {
	sign, color string
	terminal    style
}

func lookOf(edit report.Edit) editLook {
	switch edit {
	case "":
		return editLook{terminal: faint}
	case report.StageAdded:
		return editLook{"+", "#2ea043", green}
	case report.StageRemoved:
		return editLook{"−", faultColor, red}
	case report.StageMoved:
		return editLook{"⇅", "#388bfd", cyan}
	case report.StageAltered:
		return editLook{"Δ", "#d29922", yellow}
	}
	return editLook{"!", "#db6d28", yellow}
}

// badge names an edit, and is empty for none.
func badge(edit report.Edit) string {
	if edit == "" {
		return ""
	}
	return lookOf(edit).sign + " " + strings.ToUpper(string(edit))
}

// editedStages returns a connector's stages with the removed ones where they stood, as in a unified
// diff. An altered stage's details start with what was altered.
func editedStages(c *report.Connector) []report.Stage {
	review := reviewOf(c)
	if review.Former == nil {
		return c.Stages
	}
	stages := slices.Clone(c.Stages)
	for i, stage := range stages {
		if stage.Kind == report.ConnectorStage && isDrawnElsewhere(review) {
			stages[i].Edit = ""
		} else if stage.Edit != "" && stage.Edit != report.StageAdded && stage.Kind != report.TopicStage {
			stages[i].Details = alteredDetails(stage, review)
		}
	}
	next := 0
	for _, former := range review.Former.Stages {
		if former.Edit == report.StageRemoved {
			// It must stay among its kind, since those of one kind may share a box.
			if first := slices.IndexFunc(stages, func(s report.Stage) bool { return s.Kind == former.Kind }); first > next {
				next = first
			}
			stages, next = slices.Insert(stages, next, removedStage(former)), next+1
		} else if position := indexOfStage(stages, former); position >= 0 && stages[position].Edit != report.StageMoved {
			next = position + 1
		}
	}
	return stages
}

func indexOfStage(stages []report.Stage, like report.Stage) int {
	return slices.IndexFunc(stages, func(s report.Stage) bool {
		return s.Kind == like.Kind && (s.Name == like.Name || s.Kind == report.ConnectorStage)
	})
}

// removedStage keeps what a stage was, and drops what it did to records and its place in the base.
func removedStage(former report.Stage) report.Stage {
	stage := report.Stage{
		Kind: former.Kind, Name: former.Name, Plugin: former.Plugin, Details: former.Details,
		Pattern: former.Pattern, Unknown: former.Unknown, Edit: report.StageRemoved,
	}
	if gate := former.Gate; gate != nil && gate.Negate {
		stage.Details = append(slices.Clip(stage.Details), "unless "+gate.Name)
	} else if gate != nil {
		stage.Details = append(slices.Clip(stage.Details), "only if "+gate.Name)
	}
	return stage
}

func alteredDetails(stage report.Stage, review report.Review) (details []string) {
	if position := indexOfStage(review.Former.Stages, stage); position >= 0 {
		if plugin := review.Former.Stages[position].Plugin; plugin != stage.Plugin && plugin != "" {
			details = append(details, "was "+plugin)
		}
		if stage.Edit == report.StageMoved {
			details = append(details, formerPlace(review.Former.Stages[:position]))
		}
	}
	kept := slices.Clone(stage.Details)
	for _, setting := range review.Settings {
		if key, own := keyWithin(stage, setting.Key); own {
			before, after := contrast(setting)
			details = append(details, key+": "+before+" → "+after)
			kept = slices.DeleteFunc(kept, func(detail string) bool { return strings.HasPrefix(detail, key+": ") })
		}
	}
	return append(details, kept...)
}

// formerPlace says where a transform ran, from the stages that were before it.
func formerPlace(earlier []report.Stage) string {
	if last := len(earlier) - 1; last >= 0 && earlier[last].Kind == report.TransformStage {
		return "was after " + earlier[last].Name
	}
	return "was first"
}

// keyWithin returns a key as a stage's details spell it, if the setting is that stage's and is not its class.
func keyWithin(stage report.Stage, key string) (string, bool) {
	switch stage.Kind {
	case report.TransformStage:
		if stage.Gate != nil {
			if own, ok := strings.CutPrefix(key, "predicates."+stage.Gate.Name+"."); ok {
				return stage.Gate.Name + " " + own, true
			}
		}
		own, ok := strings.CutPrefix(key, "transforms."+stage.Name+".")
		return own, ok && own != "type"
	case report.ConverterStage:
		return strings.CutPrefix(key, stage.Name+".")
	}
	return key, key != "connector.class" && !hasOwnBox(key)
}

// hasOwnBox tells whether a setting shows in another box than the connector's.
func hasOwnBox(key string) bool {
	return slices.ContainsFunc([]string{
		"topics", "transforms", "predicates", "key.converter", "value.converter", "header.converter",
		"errors.tolerance", "errors.log.enable", "errors.deadletterqueue.topic.name",
	}, func(prefix string) bool { return strings.HasPrefix(key+".", prefix+".") })
}

// isDrawnElsewhere tells that a mark on the connector's own box would only repeat another.
func isDrawnElsewhere(review report.Review) bool {
	return review.Cause == "" && len(review.Settings) > 0 &&
		!slices.ContainsFunc(review.Settings, func(setting report.SettingChange) bool { return !hasOwnBox(setting.Key) })
}

// editOfBox is the edit that all of a box's stages share, or else altered.
func editOfBox(stages []report.Stage) report.Edit {
	if slices.ContainsFunc(stages, func(s report.Stage) bool { return s.Edit != stages[0].Edit }) {
		return report.StageAltered
	}
	return stages[0].Edit
}

// editWithin marks a stage's own line only where its box does not say the same.
func editWithin(box node, stage report.Stage) report.Edit {
	if stage.Edit == box.edit {
		return ""
	}
	return stage.Edit
}

// editedFirst keeps a limit from hiding what changed.
func editedFirst(lines []line) []line {
	edited := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.edit == "" })
	return append(edited, slices.DeleteFunc(lines, func(l line) bool { return l.edit != "" })...)
}

func (g *graph) showsEdits() bool {
	return slices.ContainsFunc(g.nodes, func(n node) bool { return n.edit != "" })
}
