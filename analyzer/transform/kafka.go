package transform

import "github.com/connectlint/connectlint/analyzer/connect"

var kafkaTransforms = map[string]builder{}

var predicates = map[string]func(*connect.Component) (Predicate, error){}
