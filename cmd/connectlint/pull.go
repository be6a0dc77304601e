package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/pull"
	"github.com/connectlint/connectlint/reporter"
)

// maxPullLimit keeps a sample, which is held in memory, from becoming a backup.
const maxPullLimit = 100_000

type pullCommand struct {
	Path             string     `arg:"" help:"The file or folder that holds the connector."`
	Connector        string     `placeholder:"NAME" help:"The connector, if the path holds several."`
	Config           string     `placeholder:"FILE" help:"The settings. The default is the nearest .connectlint.yml."`
	Brokers          string     `xor:"brokers" placeholder:"HOST:PORT" help:"The brokers to read from, with commas between several."`
	Env              string     `xor:"brokers" placeholder:"NAME" help:"Read from this environment's brokers. The default is the development one in the settings."`
	ClientProperties string     `placeholder:"FILE" help:"A Java client's properties, for the login and TLS. See docs/pull.md for the environment variables."`
	Topic            []string   `placeholder:"NAME" help:"Read these topics instead of the connector's."`
	Limit            int        `default:"100" help:"How many records to take from each topic."`
	Pick             string     `enum:"newest,oldest,random," default:"" placeholder:"WHICH" help:"newest, oldest or random. The default is newest, or oldest with --from."`
	From             pull.Bound `placeholder:"OFFSET|TIME" help:"Start at this offset, time (2026-05-01T09:00:00Z) or age (90m)."`
	Until            pull.Bound `placeholder:"OFFSET|TIME" help:"Stop before this offset, time or age."`
	Seed             uint64     `default:"1" help:"Draw another random sample."`
	Registry         string     `placeholder:"URL" help:"Save the records' schemas from this registry into schemas/."`
	Force            bool       `help:"Replace files that exist."`
}

func (c *pullCommand) Run(console *console) error {
	if c.Limit < 1 || c.Limit > maxPullLimit {
		return fmt.Errorf("--limit must be from 1 to %d", maxPullLimit)
	}
	space, err := (&selection{Paths: []string{c.Path}, Config: c.Config}).open(console.in)
	if err != nil {
		return err
	}
	connector, err := analyzer.FindConnector(space.files, analyzer.RunOptions{Options: space.options, Connector: c.Connector})
	if err != nil {
		return err
	}
	file := connector.File().Path
	target := relativeTo(space.workingDir, filepath.Join(space.root, filepath.Dir(file), sample.NameBeside(file, "records.jsonl")))
	explainSource(console, connector)
	brokers, err := c.brokers(space.options.Settings, connector.Home())
	if err != nil {
		return err
	}
	if err := c.checkFree(target); err != nil {
		return err
	}
	records, err := c.read(console, connector, brokers)
	if err != nil {
		return err
	}
	if err := c.saveSchemas(console, schemaIDs(connector, records), filepath.Join(filepath.Dir(target), "schemas")); err != nil {
		return err
	}
	if err := c.write(target, recordLines(connector, records)); err != nil {
		return err
	}
	say(console.out, "Wrote %s from %s.", target, strings.Join(brokers, ", "))
	say(console.err, "connectlint: warning: these records are real data; remove what is personal or secret before you commit or share them")
	return nil
}

// read takes a sample of each topic, and says how many records it holds.
func (c *pullCommand) read(console *console, connector *connect.Connector, brokers []string) ([]*kgo.Record, error) {
	wanted, err := c.subscription(connector)
	if err != nil {
		return nil, err
	}
	security, err := pull.LoadSecurity(c.ClientProperties)
	if err != nil {
		return nil, err
	}
	client, err := pull.NewClient(brokers, security)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	ctx := context.Background()
	topics, err := wanted.topics(ctx, client)
	if err != nil {
		return nil, err
	}
	var all []*kgo.Record
	for _, topic := range topics {
		records, err := client.Sample(ctx, topic, pull.Choice{Limit: c.Limit, Pick: c.Pick, From: c.From, Until: c.Until, Seed: c.Seed})
		if errors.Is(err, pull.ErrNoTopic) && len(topics) > 1 {
			say(console.err, "connectlint: warning: %s", err)
			continue
		} else if err != nil {
			return nil, err
		}
		say(console.out, "Records from %s: %d", topic, len(records))
		all = append(all, records...)
	}
	if len(all) == 0 {
		return nil, errors.New("there are no records to pull, so nothing was written")
	}
	return all, nil
}

func explainSource(console *console, connector *connect.Connector) {
	switch name := connect.Quote(connector.Name); {
	case connector.Component.Is(mirrorSource):
		say(console.err, "connectlint: note: pull from the cluster that %s copies from; the cluster that it writes to holds records already transformed", name)
	case connector.Direction == report.Source:
		say(console.err, "connectlint: note: %s is a source, so its topics hold records already transformed, and running it on them transforms them twice; "+
			"for its input, use sample template", name)
	}
}

func say(to io.Writer, format string, args ...any) {
	fmt.Fprintln(to, reporter.Plain(fmt.Sprintf(format, args...)))
}
