package connect

import (
	"strings"
	"testing"
)

func TestSecretKeys(t *testing.T) {
	for _, key := range strings.Fields(`database.password aws.secret.access.key kafka.api.secret CONNECT_SASL_JAAS_CONFIG snowflake.private.key
		value.converter.basic.auth.user.info splunk.hec.token ssl.keystore.key camel.sink.secretKey keyfile azblob.account.key`) {
		if !IsSecretKey(key) {
			t.Errorf("%s is a secret", key)
		}
	}
	for _, key := range strings.Fields(`key.converter pk.mode oauth2.token.url ssl.keystore.location transforms.maskPassword.type
		transforms.maskPassword.fields s3.credentials.provider.class basic.auth.credentials.source message.key.columns`) {
		if IsSecretKey(key) {
			t.Errorf("%s is no secret", key)
		}
	}
}

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"mongodb://app:p@ss/w@db:27017/x":             "mongodb://app:[redacted]@db:27017/x",
		"jdbc:mysql://db/x?user=a&password=pw&ssl=1":  "jdbc:mysql://db/x?user=a&password=[redacted]&ssl=1",
		"jdbc:sqlserver://db;Password={p;w};x=1":      "jdbc:sqlserver://db;Password=[redacted];x=1",
		"jdbc:oracle:thin:scott/tiger@db:1521/x":      "jdbc:oracle:thin:scott/[redacted]@db:1521/x",
		`Module required user="a" password="p w";`:    `Module required user="a" password="[redacted]";`,
		"Accept:json|Authorization:Bearer abc.def|B:": "Accept:json|Authorization:Bearer [redacted]|B:",
		"X-Api-Key:abcdef":                            "X-Api-Key:[redacted]",
		`{"id": "a", "private_key": "k\ney"}`:         `{"id": "a", "private_key": "[redacted]"}`,
		"https://registry:8081":                       "https://registry:8081",
		"password:pw_hash,token:string":               "password:pw_hash,token:string",
	} {
		if got := Redact(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
