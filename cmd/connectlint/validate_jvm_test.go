//go:build jvm

package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

var (
	mutationSeed  = flag.Uint64("seed", 1, "the seed of the mutations")
	mutationCount = flag.Int("mutations", 1500, "how many distinct mutations the worker validates")
)

var (
	// These objections depend on what runs and what is installed, which no file tells.
	cannotConnect = regexp.MustCompile(`^Error (while validating connector config|during connection validation)`)
	notInstalled  = regexp.MustCompile(`could not be found|Failed to find any class|ClassNotFoundException`)

	claimsRejection  = regexp.MustCompile(`reject|connector is refused|refuses the request`)
	claimsStartFails = regexp.MustCompile(`(at|to) start|cannot run|no task starts`)
)

func testMutations(t *testing.T, system realSystem) {
	originals, seen := system.originals(t), map[string]bool{}
	var weighted []original
	for _, o := range originals {
		if objections := system.objectionsTo(t, o, o.config); len(objections) > 0 {
			t.Errorf("the worker rejects the original %s: %q", o.name, objections)
		}
		if found := system.errorsIn(t, o.config); len(found) > 0 {
			t.Errorf("the original %s gets errors:%s", o.name, describeFindings(found))
		}
		weighted = append(weighted, slices.Repeat([]original{o}, len(o.keys))...)
	}
	dice, tally := rand.New(rand.NewPCG(*mutationSeed, 0)), map[string]int{}
	for len(seen) < *mutationCount {
		o := pick(dice, weighted)
		config, change := o.mutate(dice)
		if change = o.name + ": " + change; seen[change] || maps.Equal(config, o.config) {
			continue
		}
		seen[change] = true
		tally[system.compareVerdicts(t, o, config, change)]++
	}
	t.Logf("seed %d: %d mutations of %d configs", *mutationSeed, len(seen), len(originals))
	for _, verdict := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%5d %s", tally[verdict], verdict)
	}
}

// compareVerdicts fails the test if we and the worker disagree, and names the result.
func (s realSystem) compareVerdicts(t *testing.T, o original, config properties, change string) string {
	objections, found := s.objectionsTo(t, o, config), s.errorsIn(t, config)
	claims := func(claim *regexp.Regexp) bool {
		return slices.ContainsFunc(found, func(f report.Finding) bool { return claim.MatchString(f.Message) })
	}
	switch rejected := len(objections) > 0; {
	case rejected && len(found) > 0:
		return "rejected, and an error"
	case rejected && slices.ContainsFunc(objections, notInstalled.MatchString):
		t.Logf("not installed: %s", change)
		return "rejected for a class that is not installed"
	case rejected:
		t.Errorf("MISSED %s\n\t%.300q", change, objections)
		return "MISSED"
	case len(found) == 0:
		return "accepted, and no error"
	case claims(claimsRejection) && s.Refuses(t, config.text("name"), config):
		return "accepted, and refused at creation as we say"
	case claims(claimsRejection):
		t.Errorf("ACCEPTED %s%s", change, describeFindings(found))
		return "FALSELY CALLED REJECTED"
	case !claims(claimsStartFails) || o.config["database.server.id"] != nil: // There is no MySQL to start against.
		t.Logf("not run: %s%s", change, describeFindings(found))
		return "accepted, and an error that was not run: " + found[0].Rule
	case !s.failsToStart(t, config):
		t.Errorf("STARTS %s%s", change, describeFindings(found))
		return "FALSELY SAID TO FAIL AT START"
	}
	return "accepted, and fails at start as we say"
}

// objectionsTo leaves out failures to connect, which Debezium reports only for a config that it finds valid.
func (s realSystem) objectionsTo(t *testing.T, o original, config properties) (objections []string) {
	class := config.text("connector.class")
	if strings.TrimSpace(class) == "" {
		class = o.config.text("connector.class")
	}
	if _, named := config["name"]; !named {
		// PUT /connectors/NAME/config adds it, which is why a file needs no name.
		config = maps.Clone(config)
		config["name"] = o.config["name"]
	}
	for key, messages := range s.Validate(t, class, config) {
		for _, message := range slices.DeleteFunc(messages, cannotConnect.MatchString) {
			objections = append(objections, key+": "+message)
		}
	}
	return objections
}

func (s realSystem) failsToStart(t *testing.T, config properties) bool {
	name := config.text("name")
	s.Create(t, name, config)
	defer s.Delete(t, name)
	var status cluster.Status
	s.Await(t, name+" to start", func() bool {
		status = s.Status(t, name)
		return status.Failure() != "" || len(status.Tasks) > 0 && status.Tasks[0].State == "RUNNING"
	})
	return status.Failure() != ""
}

func (s realSystem) originals(t *testing.T) (originals []original) {
	archive, err := txtar.ParseFile("testdata/worker/originals.txt")
	must(t, err)
	bases := map[string]string{
		"sink":     "name=@id\nconnector.class=" + cluster.RecordingSink + "\nfile=" + filepath.Join(t.TempDir(), "received"),
		"source":   "name=@id\nconnector.class=" + cluster.ScriptedSource + "\nrecords=[]",
		"postgres": postgresSource,
		"mysql":    "name=@id\ndatabase.hostname=127.0.0.1\ndatabase.port=" + hangUpPort(t),
	}
	bases["stage"] = bases["sink"] + "\ntopics=orders\ntransforms=t"
	for i, file := range archive.Files {
		base, _, _ := strings.Cut(file.Name, " ")
		valid, conflicts, _ := strings.Cut(string(file.Data), "conflicts:\n")
		id := fmt.Sprint("original", i)
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(s.parse(id, valid))), func(key string) bool { return slices.Contains(addressKeys, key) })
		originals = append(originals, original{file.Name, s.parse(id, bases[base], valid), keys, strings.Fields(conflicts)})
	}
	return originals
}

// hangUpPort stands in for MySQL, so that a connection fails at once.
func hangUpPort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			connection.Close()
		}
	}()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}
