package search

const (
	maxSamples = 10
	// maxListed bounds the list of unsettled soups.
	maxListed = 10_000
)

// Result is the census of the soups from number 0 on.
type Result struct {
	Rule     string   `json:"rule"`
	Root     string   `json:"root"`
	Symmetry Symmetry `json:"symmetry"`
	Soups    int64    `json:"soups"`
	// Unsettled holds the first 10,000 of the soups that were given up, and UnsettledCount counts all.
	// Nothing of them is in the census.
	Unsettled      []int64 `json:"unsettled"`
	UnsettledCount int64   `json:"unsettled_count"`
	// Census has the most frequent object first.
	Census []Entry `json:"census"`
}

// Entry counts one kind of object. Name is empty for one that has none.
type Entry struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Count   int64  `json:"count"`
	// Samples are the first ten soups that hold it.
	Samples []int64 `json:"samples"`
}

// Soup gives one of the search's soups by its number.
func (r Result) Soup(number int64) Soup { return soupOf(r.Root, number, r.Symmetry) }

// IsRare reports whether an object has come from so few of the soups that its samples are all of them.
func (r Result) IsRare(e Entry) bool {
	soups := int64(len(e.Samples))
	return soups < maxSamples && soups*maxSamples <= r.Soups
}

// Objects counts those of the census.
func (r Result) Objects() (objects int64) {
	for _, e := range r.Census {
		objects += e.Count
	}
	return objects
}

// MayExplode reports whether a fifth of the soups have not settled.
func (r Result) MayExplode() bool { return r.Soups >= trialSoups && 5*r.UnsettledCount >= r.Soups }
