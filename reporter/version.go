package reporter

// Version is connectlint's own. It is written here because the Action's image is built with no git history.
const Version = "0.1.0-dev"
