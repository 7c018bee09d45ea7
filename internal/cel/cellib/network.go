package cellib

import (
	"fmt"
	"net/netip"
	"net/url"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

var urlClass = &class[*url.URL]{
	Type:  cel.ObjectType("kubernetes.URL"),
	equal: func(a, b *url.URL) bool { return a.String() == b.String() },
	parse: func(text string) (*url.URL, error) {
		// The stricter parser decides, and the other one splits off a fragment.
		if _, err := url.ParseRequestURI(text); err != nil {
			return nil, err
		}
		return url.Parse(text)
	},
}

func urls() []cel.EnvOption {
	return []cel.EnvOption{
		urlClass.constructor("url"),
		function("isURL", cel.BoolType, func(args ...ref.Val) ref.Val {
			_, err := url.ParseRequestURI(text(args[0]))
			return types.Bool(err == nil)
		}, cel.StringType),
		getter(urlClass, "getScheme", cel.StringType, func(u *url.URL) string { return u.Scheme }),
		getter(urlClass, "getHost", cel.StringType, func(u *url.URL) string { return u.Host }),
		getter(urlClass, "getHostname", cel.StringType, (*url.URL).Hostname),
		getter(urlClass, "getPort", cel.StringType, (*url.URL).Port),
		getter(urlClass, "getEscapedPath", cel.StringType, (*url.URL).EscapedPath),
		getter(urlClass, "getQuery", cel.MapType(cel.StringType, stringList), func(u *url.URL) map[string][]string { return u.Query() }),
	}
}

var ipClass = &class[netip.Addr]{
	Type:  cel.OpaqueType("net.IP"),
	equal: func(a, b netip.Addr) bool { return a == b },
	parse: func(text string) (netip.Addr, error) {
		address, err := netip.ParseAddr(text)
		if err == nil && (address.Zone() != "" || address.Is4In6()) {
			err = fmt.Errorf("the address %q has a zone, or is IPv4 written as IPv6", text)
		}
		return address, err
	},
}

var cidrClass = &class[netip.Prefix]{
	Type:  cel.OpaqueType("net.CIDR"),
	equal: func(a, b netip.Prefix) bool { return a == b },
	parse: func(text string) (netip.Prefix, error) {
		prefix, err := netip.ParsePrefix(text)
		if err == nil && prefix.Addr().Is4In6() {
			err = fmt.Errorf("the network %q is IPv4 written as IPv6", text)
		}
		return prefix, err
	},
}

func addresses() []cel.EnvOption {
	ip, cidr := ipClass.Type, cidrClass.Type
	spell := func(args ...ref.Val) ref.Val { return types.String(held[fmt.Stringer](args[0]).String()) }
	containsIP := contains(ipClass, netip.Prefix.Contains)
	containsCIDR := contains(cidrClass, func(outer, inner netip.Prefix) bool { return outer.Bits() <= inner.Bits() && outer.Overlaps(inner) })
	return []cel.EnvOption{
		cel.Types(ip, cidr),
		ipClass.constructor("ip"), ipClass.predicate("isIP"), function("string", cel.StringType, spell, ip),
		function("ip.isCanonical", cel.BoolType, func(args ...ref.Val) ref.Val {
			address := ipClass.parsed(text(args[0]))
			if types.IsError(address) {
				return address
			}
			return spell(address).Equal(args[0])
		}, cel.StringType),
		getter(ipClass, "family", cel.IntType, func(a netip.Addr) int { return map[bool]int{true: 4, false: 6}[a.Is4()] }),
		getter(ipClass, "isUnspecified", cel.BoolType, netip.Addr.IsUnspecified),
		getter(ipClass, "isLoopback", cel.BoolType, netip.Addr.IsLoopback),
		getter(ipClass, "isLinkLocalMulticast", cel.BoolType, netip.Addr.IsLinkLocalMulticast),
		getter(ipClass, "isLinkLocalUnicast", cel.BoolType, netip.Addr.IsLinkLocalUnicast),
		getter(ipClass, "isGlobalUnicast", cel.BoolType, netip.Addr.IsGlobalUnicast),

		cidrClass.constructor("cidr"), cidrClass.predicate("isCIDR"), function("string", cel.StringType, spell, cidr),
		method("containsIP", cel.BoolType, containsIP, cidr, ip), method("containsIP", cel.BoolType, containsIP, cidr, cel.StringType),
		method("containsCIDR", cel.BoolType, containsCIDR, cidr, cidr), method("containsCIDR", cel.BoolType, containsCIDR, cidr, cel.StringType),
		getter(cidrClass, "ip", ip, func(p netip.Prefix) ref.Val { return ipClass.of(p.Addr()) }),
		getter(cidrClass, "masked", cidr, func(p netip.Prefix) ref.Val { return cidrClass.of(p.Masked()) }),
		getter(cidrClass, "isMask", cel.BoolType, func(p netip.Prefix) bool { return p == p.Masked() }),
		getter(cidrClass, "prefixLength", cel.IntType, netip.Prefix.Bits),
	}
}

// contains takes as its argument a value of the class, or a string that spells one.
func contains[T any](c *class[T], test func(netip.Prefix, T) bool) implementation {
	return func(args ...ref.Val) ref.Val {
		inner := args[1]
		if written, isText := inner.(types.String); isText {
			if inner = c.parsed(string(written)); types.IsError(inner) {
				return inner
			}
		}
		return types.Bool(test(held[netip.Prefix](args[0]), held[T](inner)))
	}
}
