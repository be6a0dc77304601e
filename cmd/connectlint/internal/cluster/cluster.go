//go:build jvm

package cluster

import (
	_ "embed"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// Users of the SASL listeners. Admin may do anything, by any mechanism. Guest logs in by PLAIN, and
// may do only what a test grants.
const (
	Admin    = "admin"
	Guest    = "guest"
	Password = "loopback-secret"
)

// patience is how long anything may take. A first start also downloads and compiles.
const patience = 5 * time.Minute

const javaOptions = "-Xmx768m -Xss512k -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.net.preferIPv4Stack=true"

var (
	//go:embed broker.properties
	brokerConfig string
	//go:embed worker.properties
	workerConfig string
)

// Cluster is one KRaft broker and one standalone worker.
type Cluster struct {
	// The broker's addresses: no authentication, SASL, SCRAM-SHA-512 over TLS, and TLS with a client certificate.
	Open, SASL, Secure, Mutual string
	Certificate
	// WorkerConfig is the text of the worker's properties file.
	WorkerConfig string
	// Client and AdminClient may do anything.
	Client      *kgo.Client
	AdminClient *kadm.Client

	rest, logFile string
	// broken tells that a server has ended.
	broken atomic.Bool
}

// Start returns a cluster that is ready, and stops it when the test ends. It takes many seconds, so
// start one for a package and share it among subtests.
func Start(t testing.TB) *Cluster {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	project := filepath.Join(filepath.Dir(thisFile), "../../../../testdata/jvm")
	if output, err := exec.Command(filepath.Join(project, "plugins/install")).CombinedOutput(); err != nil {
		t.Fatalf("installing plugins: %v\n%s", err, output)
	}
	free := freeAddresses(t, 6)
	c := &Cluster{
		Open: free[0], SASL: free[1], Secure: free[2], Mutual: free[3], rest: free[4],
		Certificate: NewCertificate(t), logFile: writeFile(t, "log", ""),
	}
	values := map[string]string{
		"open": c.Open, "sasl": c.SASL, "secure": c.Secure, "mutual": c.Mutual, "rest": c.rest, "controller": free[5],
		"keystore": c.KeyStore, "truststore": c.TrustStore, "data": filepath.Join(t.TempDir(), "data"),
		"admin": Admin, "guest": Guest, "password": Password, "plugins": filepath.Join(project, "target/plugins"),
	}
	fill := func(config string) string {
		return os.Expand(config, func(name string) string { return values[name] })
	}
	c.WorkerConfig = fill(workerConfig)
	args := []string{"connectlint.cluster.Cluster", writeFile(t, "broker.properties", fill(brokerConfig)), writeFile(t, "worker.properties", c.WorkerConfig)}
	for _, mechanism := range []string{"SCRAM-SHA-256", "SCRAM-SHA-512"} {
		args = append(args, "--add-scram", fmt.Sprintf("%s=[name=%s,password=%s]", mechanism, Admin, Password))
	}
	java := exec.Command(filepath.Join(project, "run"), args...)
	java.Env = append(os.Environ(), "JAVA_OPTS="+javaOptions)
	c.launch(t, java)
	c.Await(t, "the worker to start", func() bool {
		status, _, _ := c.call(http.MethodGet, "/health", nil)
		return status == http.StatusOK
	})
	var err error
	c.Client, err = kgo.NewClient(kgo.SeedBrokers(c.Open), kgo.MetadataMinAge(50*time.Millisecond), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	must(t, err)
	t.Cleanup(c.Client.Close)
	c.AdminClient = kadm.NewClient(c.Client)
	return c
}

// launch starts a server that ends when its input closes.
func (c *Cluster) launch(t testing.TB, server *exec.Cmd) {
	t.Helper()
	log, err := os.OpenFile(c.logFile, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	lifeline, err := server.StdinPipe()
	must(t, err)
	must(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // Await reports an early end.
		c.broken.Store(true)
		close(exited)
	}()
	t.Cleanup(func() {
		lifeline.Close()
		<-exited
	})
}

// freeAddresses holds all the ports at once, so that they differ.
func freeAddresses(t testing.TB, count int) []string {
	t.Helper()
	addresses := make([]string, count)
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		addresses[i] = listener.Addr().String()
	}
	return addresses
}

// Log returns the warnings and errors that the servers have logged.
func (c *Cluster) Log(t testing.TB) string {
	t.Helper()
	log, err := os.ReadFile(c.logFile)
	must(t, err)
	return string(log)
}

// Await polls until a condition holds.
func (c *Cluster) Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(200 * time.Millisecond) {
		if c.broken.Load() || time.Now().After(deadline) {
			log := c.Log(t)
			t.Fatalf("gave up waiting for %s; the log ends:\n%s", what, log[max(0, len(log)-6000):])
		}
	}
}
