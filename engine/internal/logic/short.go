package logic

// Shortest gives a short term for a table, whose variables have some names.
func Shortest(t Table, names []string) *Term {
	s := shortener{names: names, known: map[span]solution{}}
	return s.solve(span{least: t, most: t}).term
}

// span is a table with rows that do not matter: it has the 1s of least, and none beyond most.
type span struct{ least, most Table }

func (s span) not() span { return span{least: s.most.not(), most: s.least.not()} }

func (s span) cofactors(v int) (off, on span) {
	off.least, on.least = s.least.cofactors(v)
	off.most, on.most = s.most.cofactors(v)
	return off, on
}

type solution struct {
	term  *Term
	table Table
}

func (s solution) not() solution { return solution{term: s.term.not(), table: s.table.not()} }

func (s solution) with(op Op, other solution) solution {
	return solution{term: combine(op, s.term, other.term), table: op.apply(s.table, other.table)}
}

type shortener struct {
	names []string
	known map[span]solution
}

// patience is how many spans get every way tried. A table that needs more has no short term anyway.
const patience = 2000

func (s shortener) solve(want span) solution {
	switch {
	case want.least == never:
		return solution{term: zero, table: never}
	case want.most == always:
		return solution{term: one, table: always}
	}
	want, needed := s.narrowed(want)
	best, isKnown := s.known[want]
	if isKnown {
		return best
	}
	consider := func(other solution) {
		if best.term == nil || other.term.Size < best.term.Size {
			best = other
		}
	}
	isDone := func() bool { return best.term.Size == len(needed) || len(s.known) > patience }
	for _, v := range needed {
		consider(s.byCases(want, v))
		if !isDone() {
			consider(s.byCases(want.not(), v).not())
		}
		if !isDone() && want.least == want.most {
			consider(s.byDifference(want.least, v))
		}
		if isDone() {
			break
		}
	}
	s.known[want] = best
	return best
}

// narrowed frees a span of the variables that it can do without, and gives the others.
func (s shortener) narrowed(want span) (_ span, needed []int) {
	for v := range s.names {
		off, on := want.cofactors(v)
		either := span{least: off.least.or(on.least), most: off.most.and(on.most)}
		if either.least.implies(either.most) {
			want = either
		} else {
			needed = append(needed, v)
		}
	}
	return want, needed
}

func (s shortener) variable(v int) solution {
	return solution{term: Named(s.names[v]), table: variables[v]}
}

// byCases gives v & a | !v & b | c, where c has all that does not depend on v. It is Minato's step.
func (s shortener) byCases(want span, v int) solution {
	off, on := want.cofactors(v)
	a := s.solve(span{least: on.least.andNot(off.most), most: on.most})
	b := s.solve(span{least: off.least.andNot(on.most), most: off.most})
	rest := on.least.andNot(a.table).or(off.least.andNot(b.table))
	c := s.solve(span{least: rest, most: on.most.and(off.most)})
	x := s.variable(v)
	return x.with(And, a).with(Or, x.not().with(And, b)).with(Or, c)
}

// byDifference gives v & a ^ b, or the same with !v if that is shorter.
func (s shortener) byDifference(t Table, v int) solution {
	exactly := func(t Table) solution { return s.solve(span{least: t, most: t}) }
	off, on := t.cofactors(v)
	x, difference, base := s.variable(v), exactly(off.xor(on)), exactly(off)
	if other := exactly(on); other.term.Size < base.term.Size {
		x, base = x.not(), other
	}
	return x.with(And, difference).with(Xor, base)
}
