(** * What the theorems mean: sums, products and integrals of a formula

    The limits are real numbers, as all of a bound's arithmetic is.
    KnownValuesCalculus.v checks these words. *)

From Symbounds Require Export DefinitionsClasses CertificateTerms.

(** Over [a], [a + 1], ..., [b]. Used only for whole [a] and [b], with
    [a <= b + 1]; there are no terms if [b = a - 1]. *)
Definition sum_between (f : R -> R) (a b : R) : R :=
  sum_below (whole (b - a + 1)) (fun k => f (a + INR k)).

Definition product_between (f : R -> R) (a b : R) : R :=
  running_product (whole (b - a + 1)) (fun k => f (a + INR k)).

(** [lower_sum h a b x]: rectangles side by side from [a] to [b], each of them
    under [h] between its ends, have the area [x]. *)
Inductive lower_sum (h : R -> R) (a : R) : R -> R -> Prop :=
| no_rectangles : lower_sum h a a 0
| add_rectangle u v x height : lower_sum h a u x -> u <= v ->
    (forall w, u < w < v -> height <= h w) ->
    lower_sum h a v (x + (v - u) * height).

Definition lower_sums_at_most h a b J := forall x, lower_sum h a b x -> x <= J.

Definition finite_integral h a b := exists J, lower_sums_at_most h a b J.

(** Darboux's lower integral. It is the usual integral of an [h] that is
    continuous on [a, b], and the improper one of an [h >= 0] that is continuous
    on (a, b]. Meaningful when it is finite. *)
Definition integral (h : R -> R) (a b : R) : R :=
  sup (fun x : {x | lower_sum h a b x} => proj1_sig x).
