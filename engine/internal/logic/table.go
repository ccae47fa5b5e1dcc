package logic

// MaxVariables is the most that a Table has.
const MaxVariables = 8

const tableRows = 1 << MaxVariables

// Table is a truth table. Variable v is bit v of a row's number.
type Table [tableRows / 64]uint64

// TableOf asks a function about each row.
func TableOf(isSet func(row int) bool) (t Table) {
	for row := range tableRows {
		if isSet(row) {
			t[row/64] |= 1 << (row % 64)
		}
	}
	return t
}

var variables = func() (tables [MaxVariables]Table) {
	for v := range tables {
		tables[v] = TableOf(func(row int) bool { return row>>v&1 == 1 })
	}
	return tables
}()

var never, always = Table{}, Table{}.not()

func (t Table) and(u Table) Table { return Table{t[0] & u[0], t[1] & u[1], t[2] & u[2], t[3] & u[3]} }
func (t Table) or(u Table) Table  { return Table{t[0] | u[0], t[1] | u[1], t[2] | u[2], t[3] | u[3]} }
func (t Table) xor(u Table) Table { return Table{t[0] ^ u[0], t[1] ^ u[1], t[2] ^ u[2], t[3] ^ u[3]} }
func (t Table) not() Table        { return Table{^t[0], ^t[1], ^t[2], ^t[3]} }

func (t Table) andNot(u Table) Table { return t.and(u.not()) }
func (t Table) implies(u Table) bool { return t.andNot(u) == never }

func (op Op) apply(a, b Table) Table {
	switch op {
	case And:
		return a.and(b)
	case Or:
		return a.or(b)
	case Xor:
		return a.xor(b)
	}
	return a.andNot(b)
}

// cofactors gives the table with a variable held at 0, and at 1.
func (t Table) cofactors(v int) (off, on Table) {
	const withinWord = 6
	for i := range t {
		if v < withinWord {
			low, high := t[i]&^variables[v][i], t[i]&variables[v][i]
			off[i], on[i] = low|low<<(1<<v), high|high>>(1<<v)
		} else {
			stride := 1 << (v - withinWord)
			off[i], on[i] = t[i&^stride], t[i|stride]
		}
	}
	return off, on
}
