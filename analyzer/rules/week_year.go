package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

var weekYear = Rule{
	Rule: report.Rule{
		ID:       "week-year",
		Severity: report.Warning,
		Summary:  "A date format has YYYY, the week year, where yyyy was meant.",
		Explanation: "In Java's `SimpleDateFormat`, `YYYY` is the year that the week belongs to, so 30 December 2024 is written as 2025-12-30. The " +
			"mistake shows only around New Year. `mm` is the minute, and is reported where it stands for the month.",
		Fixes: "Writes `y` for each `Y` outside quotes.",
		Bad:   sink("transforms=daily", "transforms.daily.type="+kafkaTransforms+"TimestampRouter", "transforms.daily.timestamp.format=YYYY-MM-dd"),
		Good:  sink("transforms=daily", "transforms.daily.type="+kafkaTransforms+"TimestampRouter", "transforms.daily.timestamp.format=yyyy-MM-dd"),
	},
	Check: checkWeekYear,
}

func checkWeekYear(p *Pass) {
	for _, u := range p.known {
		isDateFormat := u.name == "timestamp.format" && u.owner.Is(kafkaTransforms+"TimestampRouter") || u.name == "format" && u.owner.Is(kafkaTransforms+"TimestampConverter")
		if !isDateFormat || u.Unknown {
			continue
		}
		if fields := outsideQuotes(u.Value); strings.Contains(fields, "Y") && !strings.Contains(fields, "w") {
			p.Report(u.Setting, `"Y" in %s is the week year, so dates around New Year get the wrong year; write "y"`, u.Quoted()).About(subjectOf(u.owner, u.name)).
				setTo(withCalendarYear(u.Value))
		} else if strings.Contains(fields, "y") && strings.Contains(fields, "d") && strings.Contains(fields, "m") && !strings.Contains(fields, "M") {
			p.Report(u.Setting, `"m" in %s is the minute, so the date has no month; write "M" for the month`, u.Quoted()).About(subjectOf(u.owner, u.name))
		}
	}
}

func withCalendarYear(format string) string {
	parts := strings.Split(format, "'")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "Y", "y")
	}
	return strings.Join(parts, "'")
}

func outsideQuotes(format string) string {
	var fields strings.Builder
	for i, part := range strings.Split(format, "'") {
		if i%2 == 0 {
			fields.WriteString(part)
		}
	}
	return fields.String()
}
