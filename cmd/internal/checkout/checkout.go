// Package checkout reads a folder on disk for the analyzer, and nothing outside it.
package checkout
