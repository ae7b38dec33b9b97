package polyanya

type links struct{}
