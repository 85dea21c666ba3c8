"""Names and explains the steps that csrc/logic/variants finds in variants and at other sizes."""
