package reporter

import "github.com/connectlint/connectlint/analyzer/report"

type jsonReview struct {
	Effect        string              `json:"effect"`
	Cause         string              `json:"cause,omitempty"`
	Settings      []jsonSettingChange `json:"settings"`
	Records       []jsonRecordChange  `json:"records"`
	Reaches       []jsonNeighbour     `json:"reaches"`
	RemovedStages []jsonStage         `json:"removedStages"`
}

type jsonSettingChange struct {
	Key    string  `json:"key"`
	Before *string `json:"before"`
	After  *string `json:"after"`
	Origin string  `json:"origin,omitempty"`
}

type jsonRecordChange struct {
	Title       string           `json:"title"`
	Differences []jsonDifference `json:"differences"`
}

type jsonDifference struct {
	Aspect string `json:"aspect"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func newJSONReview(review *report.Review) *jsonReview {
	if review == nil {
		return nil
	}
	result := &jsonReview{
		Effect: review.Effect, Cause: review.Cause, Reaches: convert(review.Reaches, newJSONNeighbour), RemovedStages: []jsonStage{},
		Settings: convert(review.Settings, func(s report.SettingChange) jsonSettingChange {
			return jsonSettingChange{s.Key, s.Before, s.After, s.Origin}
		}),
		Records: convert(review.Records, func(r report.RecordChange) jsonRecordChange {
			return jsonRecordChange{r.Title, convert(r.Differences, func(d report.Difference) jsonDifference { return jsonDifference(d) })}
		}),
	}
	if review.Former != nil {
		for _, stage := range review.Former.Stages {
			if stage.Edit == report.StageRemoved {
				result.RemovedStages = append(result.RemovedStages, newJSONStage(stage))
			}
		}
	}
	return result
}
