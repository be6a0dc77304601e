package endpoint

// known has a row for each connector class that has code beside its catalog entry.
var known = map[string]Endpoint{
	"io.debezium.connector.postgresql.PostgresConnector":      {Emits: debeziumEmits},
	"io.debezium.connector.mysql.MySqlConnector":              {Emits: debeziumEmits},
	"io.debezium.connector.mariadb.MariaDbConnector":          {Emits: debeziumEmits},
	"io.debezium.connector.sqlserver.SqlServerConnector":      {Emits: debeziumEmits},
	"io.debezium.connector.oracle.OracleConnector":            {Emits: debeziumEmits},
	"io.debezium.connector.mongodb.MongoDbConnector":          {Emits: debeziumEmits},
	"io.confluent.connect.jdbc.JdbcSourceConnector":           {Emits: jdbcSourceEmits},
	"io.aiven.connect.jdbc.JdbcSourceConnector":               {Emits: jdbcSourceEmits},
	"org.apache.kafka.connect.file.FileStreamSourceConnector": {Emits: fileSourceEmits},
}
