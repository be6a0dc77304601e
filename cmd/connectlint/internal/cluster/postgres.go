//go:build jvm

package cluster

import (
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Postgres is a server with logical replication. Admin is its superuser, and its database is "postgres".
type Postgres struct {
	Port string

	programs string
}

// untilInputCloses runs a server that cannot outlive a test that is killed.
const untilInputCloses = `"$@" & read -r _; kill -INT $!; wait`

// StartPostgres runs the server of Debian's package on 127.0.0.1, and stops it when the test ends.
func (c *Cluster) StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(installed) == 0 {
		t.Fatal("PostgreSQL is missing: apt-get install postgresql")
	}
	_, port, err := net.SplitHostPort(freeAddresses(t, 1)[0])
	must(t, err)
	p := &Postgres{Port: port, programs: filepath.Dir(installed[0])}
	home, owner := unprivilegedFolder(t)

	initdb := exec.Command("sh", "-c", `echo "$1" >password && "$2" -D data -U "$3" --pwfile=password --auth=scram-sha-256 --no-locale -E UTF8 --no-sync`,
		"sh", Password, installed[0], Admin)
	initdb.Dir, initdb.SysProcAttr = home, owner
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	server := exec.Command("sh", "-c", untilInputCloses, "sh", filepath.Join(p.programs, "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "",
		"--wal_level=logical", "--max_replication_slots=200", "--max_wal_senders=50", "--max_connections=300", "--fsync=off")
	server.Dir, server.SysProcAttr = home, owner
	c.launch(t, server)
	c.Await(t, "PostgreSQL to start", func() bool { return p.psql("SELECT 1").Run() == nil })
	return p
}

// unprivilegedFolder makes a folder, and the identity that owns it: PostgreSQL refuses to run as root.
// The parent of t.TempDir is closed to other users.
func unprivilegedFolder(t testing.TB) (string, *syscall.SysProcAttr) {
	t.Helper()
	folder, err := os.MkdirTemp("", "connectlint-postgres")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	if os.Geteuid() != 0 {
		return folder, nil
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	must(t, err)
	gid, err := strconv.Atoi(nobody.Gid)
	must(t, err)
	must(t, os.Chown(folder, uid, gid))
	return folder, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
}

// SQL runs statements in one transaction, and returns the rows, one a line.
func (p *Postgres) SQL(t testing.TB, statements string) string {
	t.Helper()
	output, err := p.psql(statements).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", statements, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (p *Postgres) psql(statements string) *exec.Cmd {
	psql := exec.Command(filepath.Join(p.programs, "psql"), "-XqAt", "-h", "127.0.0.1", "-p", p.Port, "-U", Admin, "-d", "postgres", "-c", statements)
	psql.Env = []string{"PGPASSWORD=" + Password}
	return psql
}
