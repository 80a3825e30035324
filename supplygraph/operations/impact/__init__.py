"""`impact`: these stop supplying, so who is hit, how hard, and whom could they call?"""
