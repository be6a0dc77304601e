package main

// sampleCommand groups the ways to get a sample.
type sampleCommand struct{}
