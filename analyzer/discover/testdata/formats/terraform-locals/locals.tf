locals {
  common = {
    "errors.retry.timeout" = "soon"
    "transforms" = "route"
    "transforms.route.type" = "org.apache.kafka.connect.transforms.RegexRouter"
    "transforms.route.regex" = "(audit"
    "transforms.route.replacement" = "log"
  }
}
