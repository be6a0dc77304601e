package rules

// atOrigins moves a finding about a value to the Terraform local that sets it.
func atOrigins(findings []*Finding) []*Finding {
	for _, finding := range findings {
		rule, setting := finding.Rule, finding.Setting
		isAboutValue := rule.role == judgesValue || rule == &literalSecret || rule == &classNotFound || rule == &classNeedsVariant
		if setting != nil && setting.Origin != nil && isAboutValue {
			moved := *setting
			moved.KeySpan, moved.ValueSpan = setting.Origin.KeySpan, setting.Origin.Value.Span
			finding.Setting, finding.Span = &moved, moved.Span()
			finding.See(setting.Span(), "the value is used here")
		}
	}
	return findings
}
