package endpoint

// known has a row for each connector class that has code beside its catalog entry.
var known = map[string]Endpoint{
	"io.debezium.connector.postgresql.PostgresConnector":        debezium(oneTask, checkPostgres),
	"io.debezium.connector.mysql.MySqlConnector":                debezium(oneTaskOrNone, checkBinlog),
	"io.debezium.connector.mariadb.MariaDbConnector":            debezium(oneTaskOrNone, checkBinlog),
	"io.debezium.connector.sqlserver.SqlServerConnector":        debezium(sqlServerTasks),
	"io.debezium.connector.oracle.OracleConnector":              debezium(oneTaskOrNone, checkOracle),
	"io.debezium.connector.mongodb.MongoDbConnector":            debezium(nil, checkDebeziumMongo),
	"io.confluent.connect.jdbc.JdbcSourceConnector":             jdbcSource(checkConfluentPoll),
	"io.aiven.connect.jdbc.JdbcSourceConnector":                 jdbcSource(checkAivenPoll),
	"org.apache.kafka.connect.file.FileStreamSourceConnector":   {Emits: fileSourceEmits, Tasks: oneTask},
	"org.apache.kafka.connect.mirror.MirrorSourceConnector":     {Emits: mirrorEmits, Check: checkMirrorSource},
	"org.apache.kafka.connect.mirror.MirrorCheckpointConnector": {Emits: mirrorBookkeeping, Check: checkMirrorBookkeeping},
	"org.apache.kafka.connect.mirror.MirrorHeartbeatConnector":  {Emits: mirrorBookkeeping, Check: checkMirrorBookkeeping, Tasks: oneTask},
	"com.mongodb.kafka.connect.MongoSourceConnector":            {Emits: mongoSourceEmits, Check: checkSettings(checkMongoURI, checkMongoSource), Tasks: oneTask},

	"io.confluent.connect.jdbc.JdbcSinkConnector":                   {Receives: receiveJDBC, Check: checkSettings(checkJDBCSink)},
	"io.aiven.connect.jdbc.JdbcSinkConnector":                       {Receives: receiveAivenJDBC, Check: checkSettings(checkAivenJDBC)},
	"io.debezium.connector.jdbc.JdbcSinkConnector":                  {Receives: receiveDebeziumJDBC, Check: checkSettings(checkDebeziumJDBC)},
	"io.confluent.connect.s3.S3SinkConnector":                       {Receives: receiveS3, Check: checkSettings(checkS3Output, checkS3Partitioner)},
	"io.aiven.kafka.connect.s3.AivenKafkaConnectS3SinkConnector":    {Receives: receiveAivenS3, Check: checkSettings(checkAivenS3)},
	"io.confluent.connect.elasticsearch.ElasticsearchSinkConnector": {Receives: receiveElasticsearch, Check: checkSettings(checkElasticsearch)},
	"io.aiven.kafka.connect.opensearch.OpensearchSinkConnector":     {Receives: receiveOpenSearch, Check: checkSettings(checkOpenSearch)},
	"io.aiven.kafka.connect.http.HttpSinkConnector":                 {Receives: receiveHTTP, Check: checkSettings(checkHTTPSink)},
	"com.mongodb.kafka.connect.MongoSinkConnector":                  {Receives: receiveMongo, Check: checkSettings(checkMongoURI, checkMongoSink)},
	"com.snowflake.kafka.connector.SnowflakeSinkConnector":          {Receives: receiveSnowflake, Check: checkSettings(checkSnowflake)},
	"com.wepay.kafka.connect.bigquery.BigQuerySinkConnector":        {Receives: receiveBigQuery, Check: checkSettings(checkBigQuery)},
	"org.apache.iceberg.connect.IcebergSinkConnector":               {Receives: receiveIceberg, Check: checkSettings(checkIceberg)},
	"org.apache.kafka.connect.file.FileStreamSinkConnector":         {Receives: receiveFile},
}
