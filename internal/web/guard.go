package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// securityPolicy lets the page load its own files and nothing else. Trusted
// types make the browser refuse innerHTML, so a name can only ever be text.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// guard keeps other sites out. The Host check stops one whose name has been
// pointed at this machine, and the second check one that calls it outright.
func (s *Server) guard(header http.Header, r *http.Request) error {
	header.Set("Content-Security-Policy", securityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	if !s.answersTo(r) {
		return failf(http.StatusForbidden, "this server does not answer to the host %.80q: use the address that it printed", r.Host)
	}
	if http.NewCrossOriginProtection().Check(r) != nil {
		return failf(http.StatusForbidden, "requests from other sites are refused")
	}
	return nil
}

// answersTo reports whether the request's Host names this machine. Any port
// will do, since a tunnel changes it.
func (s *Server) answersTo(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	if err != nil {
		same := func(name string) bool { return strings.EqualFold(name, strings.TrimSuffix(host, ".")) }
		return same("localhost") || slices.ContainsFunc(s.site.Names, same)
	}
	if address.IsLoopback() {
		return true
	}
	// Behind a container's or a router's forwarded port, the address that a
	// phone uses is private but is not the one that the connection reached.
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	reached := local != nil && local.AddrPort().Addr().Unmap() == address
	return s.site.Network && (reached || address.IsPrivate())
}
