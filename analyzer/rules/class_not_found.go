package rules

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var classNotFound = Rule{
	Rule: report.Rule{
		ID:       "class-not-found",
		Severity: report.Error,
		Summary:  "A plugin's class does not exist, or is another kind of plugin.",
		Explanation: "Connect cannot load the class, so the connector never runs. Only near misses of known classes, names in Kafka's own packages " +
			"and what can be no plugin, such as a client's serializer, are judged: an in-house class is left alone.",
		Fixes: "Corrects the package of one of Kafka's classes, or a name that is one slip from a known class and near no other.",
		Bad:   sink("value.converter=org.apache.kafka.connect.storage.ByteArrayConverter"),
		Good:  sink("value.converter=org.apache.kafka.connect.converters.ByteArrayConverter"),
	},
	Check: checkClassNotFound,
	role:  judgesValue,
}

func checkClassNotFound(p *Pass) {
	for _, c := range p.components {
		switch {
		case c.Class.Unknown, c.Class.Setting == nil, c.Class.Setting.Kind == document.Null:
		case c.Class.Empty() && c.Kind == catalog.Converter:
			p.Report(c.Class.Setting, "%s is empty, so %s; name a class, or remove the key to use the worker's converter", c.Name, rejected)
		case c.Plugin == nil:
			p.checkUnknownClass(c)
		case c.Is("org.apache.kafka.connect.storage.SimpleHeaderConverter") && (c == p.KeyConverter || c == p.ValueConverter):
			p.Report(c.Class.Setting, "%s converts only headers, so %s; name another converter, such as StringConverter", c.Class.Setting.Quoted(), rejected)
		case c.Variant != "" && !c.Plugin.Variants:
			// Another vendor's Filter does have a $Key and a $Value.
			p.reportMissingClass(c, c.Plugin.Class, !c.Is(filterClass) && !p.loosely(c, "")).assuming(p.loosely(c, ""))
		}
	}
}

func (p *Pass) reportMissingClass(c *connect.Component, meant string, sure bool) *Finding {
	finding := p.Report(c.Class.Setting, "Connect finds no %s class %s, so the connector cannot run; did you mean %s?", c.Kind, c.Class.Setting.Quoted(), strconv.Quote(meant)).
		About(c.Class.Setting.Shown())
	if sure {
		finding.setTo(meant)
	}
	return finding
}

func (p *Pass) checkUnknownClass(c *connect.Component) {
	class, setting := c.Class.Text, c.Class.Setting
	// Every nested class has the simple name Key or Value, so none has an alias.
	if c.Variant != "" && pluginNamed(c.Kind, kafkaTransforms+class) != nil {
		p.reportMissingClass(c, kafkaTransforms+class, true)
		return
	}
	if why := whyNoPlugin(c.Kind, class); why != "" {
		p.Report(setting, "%s %s, so the connector cannot run; name a %s class", setting.Quoted(), why, c.Kind).About(setting.Shown())
		return
	}
	// Compose and shells take these escapes out before Connect sees the name.
	if !strings.Contains(class, ".") || containsAny(class, "$$", `\$`) {
		return
	}
	for _, kind := range []catalog.Kind{catalog.Connector, catalog.Transform, catalog.Predicate, catalog.Converter} {
		if kind != c.Kind && pluginNamed(kind, class) != nil {
			p.Report(setting, "%s is a %s and not a %s, so the connector cannot run; name a %[3]s class", setting.Quoted(), kind, c.Kind).About(setting.Shown())
			return
		}
	}
	if c.Kind == catalog.Converter && hasAnySuffix(class, "Serializer", "Deserializer") {
		p.Report(setting, "%s is a Kafka client's class and no converter, so the connector cannot run; name that format's converter, such as AvroConverter or StringConverter", setting.Quoted()).
			assuming(!hasAnyPrefix(class, "org.apache.kafka.common.", "io.confluent.kafka.")).About(setting.Shown())
	} else if meant, sure := intendedClass(c.Kind, class); meant != "" {
		p.reportMissingClass(c, meant, sure).assuming(!catalog.InKafkaPackage(class))
	} else if catalog.InKafkaPackage(class) {
		p.Report(setting, "Apache Kafka has no %s %s, so the connector cannot run unless a plugin borrows that package; check the name", c.Kind, setting.Quoted()).
			AtMost(report.Warning).About(setting.Shown())
	}
}

// whyNoPlugin explains a name that no installed plugin could make valid, or returns "".
func whyNoPlugin(kind catalog.Kind, class string) string {
	switch {
	case containsAny(class, ",", " ", ":") || strings.IndexAny(class, "-0123456789") == 0:
		return "is not the name of a Java class"
	case kind != catalog.Converter && hasAnyPrefix(class, "org.apache.kafka.common.serialization.", "io.confluent.kafka.serializers."):
		return "is for Kafka's clients, and is no Connect plugin"
	case strings.HasPrefix(class, "java."):
		return "is part of Java, and is no Connect plugin"
	case catalog.InKafkaPackage(class) && slices.Contains([]string{"Converter", "HeaderConverter", "Transformation", "Predicate"}, catalog.SimpleName(class)):
		return "is only an interface"
	}
	return ""
}

// intendedClass returns the known class that a name is a slip for, or "".
func intendedClass(kind catalog.Kind, class string) (meant string, sure bool) {
	variant := ""
	for _, nested := range []string{"Key", "Value"} {
		if hasAnySuffix(class, "$"+nested, "."+nested) {
			class, variant = class[:len(class)-len(nested)-1], "$"+nested
		}
	}
	best := nearest{written: class, limit: 1}
	if catalog.InKafkaPackage(class) {
		best.limit = 2
	}
	for _, known := range catalog.Classes(kind) {
		if catalog.InKafkaPackage(class) && catalog.InKafkaPackage(known) && catalog.SimpleName(known) == catalog.SimpleName(class) {
			return known + variant, true
		}
		best.offer(known)
	}
	// A number in a name marks another release of the plugin, and is no slip.
	if best.name == "" || strings.Map(keepDigit, best.name) != strings.Map(keepDigit, class) {
		return "", false
	}
	return best.name + variant, best.isSure()
}

func keepDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return r
	}
	return -1
}
