// Package cluster runs etcd and a kube-apiserver on loopback for the length of a test.
// Only tests with the realstack build tag may use it.
package cluster

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crdbind/crdbind/golden/internal/harness"
)

const patience = 3 * time.Minute

// A Cluster is an API server with no nodes, controllers or admission webhooks.
type Cluster struct {
	// Kubeconfig is the path of an administrator's config, whose current context is named "test".
	Kubeconfig string
	dir        string
}

const kubeconfig = `apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {server: %q, certificate-authority: %q}}]
users: [{name: test, user: {token: %q}}]
`

// Start gives a cluster that is ready for requests, and stops it when the test ends.
func Start(t testing.TB) *Cluster {
	t.Helper()
	dir := t.TempDir()
	c := &Cluster{Kubeconfig: filepath.Join(dir, "kubeconfig"), dir: dir}
	ports := freePorts(t, 3)
	etcd, peer, server := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1], "https://127.0.0.1:"+ports[2]
	token := rand.Text()
	harness.WriteFile(t, filepath.Join(dir, "tokens.csv"), token+",admin,admin,system:masters\n")
	harness.WriteFile(t, filepath.Join(dir, "accounts.key"), signingKey(t))
	harness.WriteFile(t, c.Kubeconfig, fmt.Sprintf(kubeconfig, server, filepath.Join(dir, "certs", "apiserver.crt"), token))

	c.run(t, "etcd", "--data-dir=etcd", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	exited := c.run(t, "kube-apiserver", "--etcd-servers="+etcd, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
		"--secure-port="+ports[2], "--endpoint-reconciler-type=none", "--cert-dir=certs", "--token-auth-file=tokens.csv",
		"--authorization-mode=RBAC", "--service-account-issuer="+server, "--service-account-key-file=accounts.key",
		"--service-account-signing-key-file=accounts.key", "--service-cluster-ip-range=10.0.0.0/24",
		"--disable-admission-plugins=ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook")
	c.await(t, exited, "/readyz")
	c.await(t, exited, "/api/v1/namespaces/default")
	return c
}

// Command prepares a run of kubectl against the cluster, for [harness.Try].
func (c *Cluster) Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	own := []string{"--kubeconfig", c.Kubeconfig, "--cache-dir", filepath.Join(c.dir, "cache")}
	return exec.Command(harness.Tool(t, "kubectl"), append(own, args...)...)
}

// Kubectl gives the output of kubectl, and ends the test unless it succeeds.
func (c *Cluster) Kubectl(t testing.TB, args ...string) string {
	t.Helper()
	cmd := c.Command(t, args...)
	return harness.Run(t, "", cmd.Path, cmd.Args[1:]...).Stdout
}

// InstallCRDs applies files or folders that hold only CRDs, and waits until their kinds are served.
func (c *Cluster) InstallCRDs(t testing.TB, paths ...string) {
	t.Helper()
	args := []string{"apply", "--server-side", "--recursive"}
	for _, path := range paths {
		args = append(args, "--filename", path)
	}
	c.Kubectl(t, args...)
	// kubectl wait fails at once on a CRD that has no conditions yet.
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Second / 4) {
		result := harness.Try(t, c.Command(t, "wait", "crd", "--all", "--for=condition=Established", "--timeout="+patience.String()))
		if result.Code == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the CRDs are not established: %s", result.Stderr)
		}
	}
}

// run starts a program until the test ends. The channel closes when it exits.
func (c *Cluster) run(t testing.TB, name string, args ...string) <-chan struct{} {
	t.Helper()
	log, err := os.Create(filepath.Join(c.dir, name+".log"))
	harness.Must(t, err)
	defer log.Close()
	cmd := exec.CommandContext(t.Context(), harness.Tool(t, name), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, log, log
	harness.Must(t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it is killed in the end
		close(exited)
	}()
	t.Cleanup(func() { <-exited })
	return exited
}

func (c *Cluster) await(t testing.TB, exited <-chan struct{}, path string) {
	t.Helper()
	deadline := time.After(patience)
	// Until the server has written its certificate, kubectl fails for want of it.
	for harness.Try(t, c.Command(t, "get", "--raw", path, "--request-timeout=10s")).Code != 0 {
		select {
		case <-time.After(time.Second):
			continue
		case <-exited:
		case <-deadline:
		}
		t.Fatalf("the API server did not serve %s\n%s\n%s", path, c.logEnd(t, "etcd"), c.logEnd(t, "kube-apiserver"))
	}
}

func (c *Cluster) logEnd(t testing.TB, name string) string {
	lines := strings.Split(harness.ReadFile(t, filepath.Join(c.dir, name+".log")), "\n")
	return strings.Join(lines[max(0, len(lines)-15):], "\n")
}

func freePorts(t testing.TB, count int) []string {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		harness.Must(t, err)
		defer listener.Close() // held until all are chosen, so that they differ
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

func signingKey(t testing.TB) string {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	harness.Must(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
}
