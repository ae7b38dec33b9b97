package main

func Example() {
	main()
	// Output:
	// 36 units of 3 kinds, on a map of 192×192
	// all 300 orders were carried out
}
