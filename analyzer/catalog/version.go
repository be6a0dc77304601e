package catalog

// Version is a product's release, such as "3.2" or "2.7.4.Final". The empty one is unknown.
type Version string
