package circuit

import "image"

// draft is a route without its detours. Its sheet has the crossovers and the ends of the legs.
type draft struct {
	*sheet
	legs  []leg
	sites []site
	// stems is 1 for a T at the end. One at the start takes no time, since it fires with the cell that it is on.
	stems int
}

func (d *draft) delay() int {
	delay := d.stems
	for _, l := range d.legs {
		delay += l.delay()
	}
	return delay + 2*reach*len(d.sites)
}

func (d *draft) isBetterThan(other *draft) bool {
	if len(d.sites) != len(other.sites) {
		return len(d.sites) < len(other.sites)
	}
	return d.delay() < other.delay()
}

// draft joins two ports on the router's sheet.
func (r *router) draft(start, end image.Point) (*draft, error) {
	const mostTries = 12
	r.setAll([]image.Point{start, end}, true)
	d := &draft{sheet: r.sheet}
	if end != r.request.To {
		d.stems = 1
	}
	if way := r.shortestLeg(start, end); way != nil {
		d.legs = []leg{way}
		return d, nil
	}
	clear(r.banned)
	failure := errWalledIn
	for range mostTries {
		sites := r.sitesBetween(start, end)
		if sites == nil {
			break
		}
		crossing := &draft{sheet: r.clone(), sites: sites, stems: d.stems}
		culprit, err := r.cross(crossing, start, end)
		if err == nil {
			return crossing, nil
		}
		r.banned[culprit.middle] = true
		failure = err
	}
	if r.lacksFlow && len(r.banned) == 0 {
		return nil, errNoFlow
	}
	return nil, failure
}

// cross lays a draft's crossovers, and finds the legs between them. If it fails, it names the one at fault.
func (r *router) cross(d *draft, start, end image.Point) (culprit site, err error) {
	trying := *r
	trying.sheet = d.sheet
	for _, s := range d.sites {
		if r.clock > 0 && r.clock < leastGap {
			return s, errFastClock
		}
		if !trying.hasRoom(s) {
			return s, errWalledIn
		}
		for cell, wire := range s.cells {
			d.set(cell, wire)
		}
	}
	elapsed := 0
	for _, s := range d.sites {
		way := d.shortestLeg(start, s.entry())
		if way == nil {
			return s, errWalledIn
		}
		wait, possible := r.wait(s, elapsed+way.delay())
		slowed := d.lengthened(way, wait)
		if !possible || slowed.delay() != way.delay()+wait {
			return s, errClash
		}
		d.setAll(slowed, true)
		d.legs = append(d.legs, slowed)
		elapsed += slowed.delay() + 2*reach
		start = s.exit()
	}
	last := d.shortestLeg(start, end)
	if last == nil {
		return d.sites[len(d.sites)-1], errWalledIn
	}
	d.legs = append(d.legs, last)
	return site{}, nil
}

// finish gives a draft the delay that was asked, and makes it the router's sheet.
// The detours go into the last leg, where they change the timing at no crossover.
func (r *router) finish(d *draft) (Route, error) {
	route := Route{Least: d.delay(), Crossovers: len(d.sites)}
	asked := r.request.Delay
	last := &d.legs[len(d.legs)-1]
	// A bounded board grows only for the detours that do not fit on it.
	for _, room := range []image.Rectangle{d.room.Intersect(r.grid.Area()), d.room} {
		d.room = room
		*last = d.lengthened(*last, asked-d.delay())
	}
	route.Delay = d.delay()
	if asked != 0 && route.Delay != asked {
		return Route{}, &delayError{Asked: asked, Nearest: route.Delay}
	}
	d.setAll(*last, true)
	r.sheet = d.sheet
	return route, nil
}
