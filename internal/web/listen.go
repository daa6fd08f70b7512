package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"
)

// A Site is where a listening server can be reached.
type Site struct {
	// URLs are addresses for a browser. The first works on this machine.
	URLs []string
	// Network says that other machines can connect.
	Network bool
	// Names are the host names to answer to, besides localhost.
	Names []string
}

// Locate returns the site of a listener that was asked for host and was bound
// to the given address.
func Locate(host string, bound netip.AddrPort) Site {
	// Without its name or its interfaces the machine is still reached by loopback.
	machine, _ := os.Hostname()
	interfaces, _ := net.InterfaceAddrs()
	return locate(host, bound, machine, interfaces)
}

func locate(host string, bound netip.AddrPort, machine string, interfaces []net.Addr) Site {
	addresses := []netip.Addr{bound.Addr().Unmap()}
	site := Site{Network: !addresses[0].IsLoopback()}
	if host != "" {
		site.Names = append(site.Names, host)
	}
	if site.Network && machine != "" {
		short, _, _ := strings.Cut(machine, ".")
		site.Names = append(site.Names, machine, short, short+".local")
	}
	if addresses[0].IsUnspecified() {
		addresses = append([]netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}, outward(interfaces)...)
	}
	for _, address := range addresses {
		site.URLs = append(site.URLs, "http://"+netip.AddrPortFrom(address, bound.Port()).String()+"/")
	}
	return site
}

// outward returns the addresses that another machine may use: those of IPv4,
// which can be typed into a phone, if there are any.
func outward(interfaces []net.Addr) []netip.Addr {
	var addresses []netip.Addr
	for _, each := range interfaces {
		if prefix, err := netip.ParsePrefix(each.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			addresses = append(addresses, prefix.Addr())
		}
	}
	if slices.ContainsFunc(addresses, netip.Addr.Is4) {
		return slices.DeleteFunc(addresses, netip.Addr.Is6)
	}
	return addresses
}

// Serve answers on the listener until ctx ends, which also ends all work.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes:    16 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      20*time.Second + s.limits.wait + s.limits.work,
		IdleTimeout:       time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}
