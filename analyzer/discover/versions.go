package discover

import (
	"fmt"
	"path"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// versions are those of the products on a worker. One that is installed twice, differently, has an empty version.
type versions map[string]catalog.Version

func (v versions) add(product, text string) {
	version := connect.ExactVersion(text)
	if other, twice := v[product]; twice && other.Compare(version) != 0 {
		version = ""
	}
	v[product] = version
}

// addImage knows the official images, from whichever registry.
func (v versions) addImage(image string) {
	image, _, _ = strings.Cut(image, "@")
	name, tag, _ := strings.Cut(path.Base(image), ":")
	switch path.Base(path.Dir(image)) + "/" + name {
	case "apache/kafka":
		v.add("kafka", tag)
	case "debezium/connect":
		v.add("debezium", tag)
	case "strimzi/kafka":
		_, kafka, _ := strings.Cut(tag, "-kafka-")
		v.add("kafka", kafka)
	case "confluentinc/cp-kafka-connect", "confluentinc/cp-kafka-connect-base", "confluentinc/cp-server-connect", "confluentinc/cp-server-connect-base":
		v.add("kafka", kafkaInPlatform(tag))
		v.add("confluent-schema-registry", tag)
	}
}

// kafkaInPlatform follows Confluent's table of which Kafka each Confluent Platform holds.
func kafkaInPlatform(tag string) string {
	var major, minor int
	if _, err := fmt.Sscanf(tag, "%d.%d", &major, &minor); err != nil {
		return ""
	}
	switch major {
	case 4, 5:
		return fmt.Sprintf("%d.%d", major-3, minor)
	case 6:
		return fmt.Sprintf("2.%d", minor+6)
	case 7, 8:
		return fmt.Sprintf("%d.%d", major-4, minor)
	}
	return ""
}

// artifacts maps a Confluent Hub component, and a Maven group and artifact, to its product.
var artifacts = map[string]string{
	"confluentinc/kafka-connect-jdbc":           "confluent-jdbc",
	"confluentinc/kafka-connect-s3":             "confluent-s3",
	"confluentinc/kafka-connect-elasticsearch":  "confluent-elasticsearch",
	"confluentinc/kafka-connect-avro-converter": "confluent-schema-registry",
	"mongodb/kafka-connect-mongodb":             "mongodb",
	"org.mongodb.kafka/mongo-kafka-connect":     "mongodb",
	"snowflakeinc/snowflake-kafka-connector":    "snowflake",
	"com.snowflake/snowflake-kafka-connector":   "snowflake",
	"wepay/kafka-connect-bigquery":              "bigquery",
	"iceberg/iceberg-kafka-connect":             "iceberg",
	"org.apache.iceberg/iceberg-kafka-connect":  "iceberg",
}

func (v versions) addArtifact(owner, name, version string) {
	if owner == "io.confluent" {
		owner = "confluentinc"
	}
	if strings.HasPrefix(name, "debezium-connector-") && strings.HasSuffix(owner, "debezium") {
		v.add("debezium", version)
	} else if product := artifacts[owner+"/"+name]; product != "" {
		v.add(product, version)
	}
}

// addURL reads a path in a Maven repository, GROUP/ARTIFACT/VERSION/FILE, or on Confluent Hub, OWNER/NAME/versions/VERSION/FILE.
func (v versions) addURL(url string) {
	folders := strings.Split(strings.Replace(path.Dir(url), "/versions/", "/", 1), "/")
	name := len(folders) - 2
	for start := max(0, name-3); start < name; start++ {
		v.addArtifact(strings.Join(folders[start:name], "."), folders[name], folders[name+1])
	}
}

// addScript reads a Dockerfile's images, and the components that confluent-hub installs there or in a shell script.
func (v versions) addScript(text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		for _, word := range words {
			if strings.EqualFold(words[0], "FROM") {
				v.addImage(word)
			} else if component, version, found := strings.Cut(strings.Trim(word, `"';&`), ":"); found && strings.Contains(line, "confluent-hub") {
				v.addArtifact(path.Dir(component), path.Base(component), version)
			}
		}
	}
}

func strimziVersions(spec *document.Node) versions {
	found := versions{}
	if version := spec.TextAt("version"); version != "" {
		found.add("kafka", version)
	} else {
		found.addImage(spec.TextAt("image"))
	}
	for _, plugin := range itemsOf(spec.Get("build", "plugins")) {
		for _, artifact := range itemsOf(plugin.Get("artifacts")) {
			found.addArtifact(artifact.TextAt("group"), artifact.TextAt("artifact"), artifact.TextAt("version"))
			found.addURL(artifact.TextAt("url"))
		}
	}
	return found
}
