package polyanya

type floors struct{}
