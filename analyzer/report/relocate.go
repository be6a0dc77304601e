package report

// Relocate rewrites every path in the report, for a reader who does not stand at the root.
func (r *Report) Relocate(rename func(file string) string) {
	move := func(location *Location) { location.File = rename(location.File) }
	moveFinding := func(finding *Finding) {
		move(&finding.Location)
		finding.Related = append([]Related(nil), finding.Related...)
		for i := range finding.Related {
			move(&finding.Related[i].Location)
		}
	}
	for _, connectors := range [][]Connector{r.Connectors, r.Removed} {
		for i := range connectors {
			move(&connectors[i].Location)
			for j := range connectors[i].Settings {
				if setting := &connectors[i].Settings[j]; setting.File != "" {
					move(&setting.Location)
				}
			}
			for j := range connectors[i].Layers {
				move(&connectors[i].Layers[j].Location)
			}
			if review := connectors[i].Review; review != nil {
				for j := range review.Settings {
					move(&review.Settings[j].Location)
				}
				for j := range review.Reaches {
					move(&review.Reaches[j].Location)
				}
			}
			for j := range connectors[i].Neighbours {
				move(&connectors[i].Neighbours[j].Location)
			}
			for j := range connectors[i].Stages {
				stage := &connectors[i].Stages[j]
				if move(&stage.Location); stage.Gate != nil {
					move(&stage.Gate.Location)
				}
			}
		}
	}
	for i := range r.Findings {
		moveFinding(&r.Findings[i])
	}
	for i := range r.Silenced {
		moveFinding(&r.Silenced[i].Finding)
	}
	for i := range r.Skipped {
		r.Skipped[i].File = rename(r.Skipped[i].File)
	}
}
