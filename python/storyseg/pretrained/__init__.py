"""The networks that adapt a public pretrained model. All but `bases` need the extra [large]."""
