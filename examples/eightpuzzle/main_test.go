package main

func Example() {
	main()
	// Output:
	// Hamming: 31 moves, 121526 expanded
	// Manhattan: 31 moves, 6726 expanded
	// two tiles swapped: the position cannot be solved
}
