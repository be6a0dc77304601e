package main

// sampleCommand groups the ways to get a sample.
type sampleCommand struct {
	Template templateCommand `cmd:"" help:"Print a sample to fill in."`
	Pull     pullCommand     `cmd:"" help:"Copy real records from Kafka into a sample."`
}
