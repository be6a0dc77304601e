package reporter

// Version is connectlint's own. It is written here because the Action's image is built with no git
// history. A release sets it when it links.
var Version = "0.1.0-dev"
