// Package pull reads a sample of records from Kafka. It asks only for metadata, offsets and
// records, so it joins no group, commits nothing and creates no topic.
package pull

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// answerTimeout bounds the first contact with a broker, so that a wrong address fails quickly.
	answerTimeout = 5 * time.Second
	// fetchTimeout leaves time to send a large batch over a slow link.
	fetchTimeout = 30 * time.Second
)

// Client reads from one cluster.
type Client struct {
	kafka   *kgo.Client
	brokers string
	logsIn  bool
}

// NewClient contacts nobody yet.
func NewClient(brokers []string, security Security) (*Client, error) {
	options, err := security.options()
	if err != nil {
		return nil, err
	}
	kafka, err := kgo.NewClient(append(options,
		kgo.SeedBrokers(brokers...), kgo.ClientID("connectlint"), kgo.DisableClientMetrics(),
		// Half, so that a second broker is tried when the first is silent.
		kgo.DialTimeout(answerTimeout/2), kgo.RequestTimeoutOverhead(fetchTimeout),
		kgo.RequestRetries(len(brokers)+1), kgo.RetryBackoffFn(func(int) time.Duration { return 100 * time.Millisecond }),
	)...)
	return &Client{kafka: kafka, brokers: strings.Join(brokers, ", "), logsIn: security.usesSASL()}, err
}

// Close drops the connections.
func (c *Client) Close() { c.kafka.Close() }

// explain says which kind of failure a request to a broker met.
func (c *Client) explain(broker string, err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	_, hungUp := errors.AsType[*kgo.ErrFirstReadEOF](err)
	network, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, kerr.SaslAuthenticationFailed):
		// The broker's own words may quote the credentials.
		return fmt.Errorf("%s refused the login; check the username, the password and sasl.mechanism", broker)
	case errors.Is(err, kerr.UnsupportedSaslMechanism):
		return fmt.Errorf("%s refused the login, because it does not offer this sasl.mechanism", broker)
	case errors.Is(err, kerr.IllegalSaslState):
		return fmt.Errorf("%s refused the login, because this port takes none; check security.protocol", broker)
	case untrusted:
		return fmt.Errorf("the certificate of %s is not trusted; check the host name, and name its authority in ssl.truststore.location: %w", broker, err)
	case network != nil && network.Op == "remote error":
		return fmt.Errorf("%s refused the TLS connection; it may want a client certificate in ssl.keystore.location: %w", broker, err)
	case network != nil && network.Op == "dial":
		return fmt.Errorf("cannot reach the broker at %s: %w", broker, err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("cannot reach the broker at %s: it did not answer in time; check the address and security.protocol", broker)
	case c.logsIn && !hungUp && errors.Is(err, io.EOF):
		return fmt.Errorf("%s hung up, so it probably refused the login; check the username, the password and sasl.mechanism", broker)
	case notTLS, hungUp:
		return fmt.Errorf("%s hung up; it may want a login or TLS, so check security.protocol: %w", broker, err)
	}
	return fmt.Errorf("cannot talk to the broker at %s; check the port and security.protocol: %w", broker, err)
}

// topicError words the error code in a broker's answer. It is nil for none.
func topicError(topic string, code int16) error {
	switch err := kerr.ErrorForCode(code); {
	case err == nil:
		return nil
	case errors.Is(err, kerr.TopicAuthorizationFailed):
		return fmt.Errorf("no permission to read topic %q; this user is not authorized, and needs Read on it", topic)
	case errors.Is(err, kerr.UnknownTopicOrPartition):
		return fmt.Errorf("topic %q %w", topic, ErrNoTopic)
	default:
		return fmt.Errorf("reading topic %q: %w", topic, err)
	}
}
