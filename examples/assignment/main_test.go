package main

func Example() {
	main()
	// Output:
	// task 0 on machine 1
	// task 1 on machine 0
	// task 2 on machine 2
	// task 3 on machine 3
	// hours: 13
}
