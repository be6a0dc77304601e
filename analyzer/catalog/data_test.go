package catalog

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func forEachPlugin(t *testing.T, check func(*testing.T, *Plugin)) {
	for _, kind := range []Kind{Connector, Transform, Predicate, Converter} {
		for _, class := range Classes(kind) {
			t.Run(class, func(t *testing.T) {
				plugin := Find(kind, class)
				if plugin == nil || plugin.Class != class || plugin.Kind != kind {
					t.Fatal("the class or kind differs from the file's path")
				}
				check(t, plugin)
			})
		}
	}
}

func TestPluginsAreConsistent(t *testing.T) {
	forEachPlugin(t, func(t *testing.T, plugin *Plugin) {
		if directed := plugin.Direction == report.Source || plugin.Direction == report.Sink; directed != (plugin.Kind == Connector) {
			t.Errorf("direction %q", plugin.Direction)
		}
		if !slices.Contains([]Evidence{RealClass, SourceCode, Documentation}, plugin.KnownFrom) {
			t.Errorf("knownFrom %q", plugin.KnownFrom)
		}
		if plugin.Product != "" && Newest(plugin.Product) == "" {
			t.Errorf("products.json lacks %q", plugin.Product)
		}
		if plugin.ReplacedBy != "" && Find(plugin.Kind, plugin.ReplacedBy) == nil {
			t.Errorf("replaced by the unknown %s", plugin.ReplacedBy)
		}
		checkKeys(t, plugin)
	})
}

func TestKafkasOwnKeysAreConsistent(t *testing.T) {
	for _, keys := range []*Plugin{Framework(report.UnknownDirection), Worker(), Client("producer"), Client("consumer"), Client("admin")} {
		if len(keys.Keys) == 0 {
			t.Error("a set of keys is empty")
		}
		checkKeys(t, keys)
	}
}

func checkKeys(t *testing.T, plugin *Plugin) {
	t.Helper()
	for _, key := range plugin.Keys {
		if !slices.Contains([]Type{"", Boolean, Short, Int, Long, Double, List, Class, Password}, key.Type) {
			t.Errorf("%s has the type %q", key.Name, key.Type)
		}
		if key.Required && (key.Default != "" || key.Removed != "") {
			t.Errorf("%s is required, yet has a default or is removed", key.Name)
		}
		if key.ReplacedBy != "" && plugin.Key(key.ReplacedBy) == nil {
			t.Errorf("%s is replaced by the unknown %s", key.Name, key.ReplacedBy)
		}
		if key.Since.Compare(Newest(plugin.Product)) > 0 {
			t.Errorf("%s arrives after the newest version", key.Name)
		}
		if key.Type != List && key.Default != "" && len(key.Values) > 0 && !allows(key, key.Default) {
			t.Errorf("%s refuses its own default %q", key.Name, key.Default)
		}
	}
}

func allows(key Key, value string) bool {
	return slices.ContainsFunc(key.Values, func(choice string) bool {
		return choice == value || key.IgnoreCase && strings.EqualFold(choice, value)
	})
}

// These lifetimes are in the projects' release notes, so they check the generator.
func TestLifetimesMatchTheReleaseNotes(t *testing.T) {
	postgres := Find(Connector, "io.debezium.connector.postgresql.PostgresConnector")
	unwrap := Find(Transform, "io.debezium.transforms.ExtractNewRecordState")
	replace := Find(Transform, "org.apache.kafka.connect.transforms.ReplaceField")
	for _, test := range []struct{ got, want Lifetime }{
		{postgres.Key("topic.prefix").Lifetime, Lifetime{Since: "2.0"}},
		{postgres.Key("table.whitelist").Lifetime, Lifetime{Removed: "2.0", ReplacedBy: "table.include.list"}},
		{unwrap.Key("drop.tombstones").Lifetime, Lifetime{Removed: "3.2", ReplacedBy: "delete.tombstone.handling.mode"}},
		{unwrap.Key("delete.tombstone.handling.mode").ValueLifetimes["delete-to-tombstone"], Lifetime{Since: "3.2"}},
		{replace.Key("blacklist").Lifetime, Lifetime{Removed: "4.0", ReplacedBy: "exclude"}},
		{Framework(report.Source).Key("tasks.max.enforce").Lifetime, Lifetime{Since: "3.8"}},
	} {
		if test.got != test.want {
			t.Errorf("got %+v, want %+v", test.got, test.want)
		}
	}
}

func TestAConnectorsChoicesWinOverItsFamilys(t *testing.T) {
	for class, want := range map[string]bool{"MySqlConnector": true, "OracleConnector": true, "PostgresConnector": false} {
		if got := allows(*Find(Connector, class).Key("snapshot.mode"), "recovery"); got != want {
			t.Errorf("%s allows snapshot.mode=recovery: %t", class, got)
		}
	}
}

func TestManualListsEveryPlugin(t *testing.T) {
	manual, err := os.ReadFile("../../docs/plugins.md")
	if err != nil {
		t.Fatal(err)
	}
	forEachPlugin(t, func(t *testing.T, plugin *Plugin) {
		if !strings.Contains(string(manual), SimpleName(plugin.Class)+"`") {
			t.Error("docs/plugins.md does not list it")
		}
	})
}
