package records

// evenOdds is the belief in a stream that has no evidence yet.
const evenOdds = 50

// Sample returns the snapshot of a record of invented, unread documents about a
// title. The same arguments give the same bytes.
func Sample(title, summary string) ([]byte, error) {
	c := content{Title: title, Summary: summary, Streams: []stream{{"demand-grows", evenOdds, nil}, {"supply-holds", evenOdds, nil}}}
	for _, d := range [][4]string{
		{"demand-grows", "2026-01-06", "Orders rise", "First-week orders rise a little."},
		{"supply-holds", "2026-01-14", "Shipment delayed", "One shipment is delayed by the weather."},
		{"demand-grows", "2026-02-03", "Contract signed", "A large contract is signed and its funding confirmed."},
		{"demand-grows", "2026-02-05", "Second site approved", "The second site is approved, and bookings rise."},
		{"supply-holds", "2026-02-06", "Supplier list", "The list of suppliers is unchanged."},
		{"supply-holds", "2026-03-10", "Line restored", "The northern line is restored."},
	} {
		c.Documents = append(c.Documents, document{Stream: d[0], Date: d[1], Title: d[2], Body: title + ". " + d[3]})
	}
	if err := c.verify(); err != nil {
		return nil, err
	}
	return c.seal()
}
