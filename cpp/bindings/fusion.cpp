#include "fusion/fusion.hpp"

#include "bindings/fields.hpp"
#include "fusion/claims.hpp"

namespace storyseg::bindings {

static void copy_fields(FieldReader& from, CohesionRecipe& to) {
  STORYSEG_COPY(priors);
  STORYSEG_COPY(horizon);
  STORYSEG_COPY(widths);
  STORYSEG_COPY(distances);
  STORYSEG_COPY(link_reaches);
  STORYSEG_COPY(margin_unit);
  STORYSEG_COPY(margin_scale);
  STORYSEG_COPY(cosine_scale);
  STORYSEG_COPY(cosine_shift);
  STORYSEG_COPY(words_shift);
  STORYSEG_COPY(terms_shift);
}

static void copy_fields(FieldReader& from, MeaningRecipe& to) {
  STORYSEG_COPY(penalties);
  STORYSEG_COPY(horizon);
  STORYSEG_COPY(widths);
  STORYSEG_COPY(distinct_widths);
  STORYSEG_COPY(surroundings);
  STORYSEG_COPY(own_terms);
  STORYSEG_COPY(least_coverage);
  STORYSEG_COPY(margin_scale);
  STORYSEG_COPY(cosine_scale);
  STORYSEG_COPY(length_unit);
}

static void copy_fields(FieldReader& from, TimingRecipe& to) {
  STORYSEG_COPY(short_pause);
  STORYSEG_COPY(long_pause);
  STORYSEG_COPY(extra_seconds);
  STORYSEG_COPY(extra_words);
  STORYSEG_COPY(usual_pace);
  STORYSEG_COPY(fastest);
  STORYSEG_COPY(slowest);
}

static void copy_fields(FieldReader& from, TalkRecipe& to) {
  STORYSEG_COPY(word_unit);
  STORYSEG_COPY(longest);
  STORYSEG_COPY(furthest_end);
}

static void copy_fields(FieldReader& from, EvidenceRecipe& to) {
  STORYSEG_COPY(rarity_reach);
  to.cohesion = copied<CohesionRecipe>(from.take("cohesion"));
  to.meaning = copied<MeaningRecipe>(from.take("meaning"));
  to.timing = copied<TimingRecipe>(from.take("timing"));
  if (const py::object talk = from.take("talk"); !talk.is_none())
    to.talk = copied<TalkRecipe>(talk);
}

static void copy_fields(FieldReader& from, PhraseRecipe& to) {
  STORYSEG_COPY(edge_words);
  STORYSEG_COPY(mix);
  STORYSEG_COPY(step);
  STORYSEG_COPY(padding);
}

static void copy_fields(FieldReader& from, ClaimRecipe& to) {
  STORYSEG_COPY(reach);
  STORYSEG_COPY(company);
  STORYSEG_COPY(own_share);
  STORYSEG_COPY(sharpness_weight);
  STORYSEG_COPY(length_weight);
  STORYSEG_COPY(longest);
  STORYSEG_COPY(confidence_length);
}

static void copy_fields(FieldReader& from, DecisionRecipe& to) {
  STORYSEG_COPY(balance);
  if (const py::object claims = from.take("claims"); !claims.is_none())
    to.claims = copied<ClaimRecipe>(claims);
  STORYSEG_COPY(pooling);
  STORYSEG_COPY(cohesion_priors);
  STORYSEG_COPY(cohesion_cap);
  STORYSEG_COPY(kind_floor);
  STORYSEG_COPY(other_from);
  STORYSEG_COPY(confidence_slope);
  STORYSEG_COPY(confidence_shift);
}

static void copy_fields(FieldReader& from, DecisionWeights& to) {
  STORYSEG_COPY(too_short);
  STORYSEG_COPY(too_long);
  STORYSEG_COPY(cohesion_weight);
  STORYSEG_COPY(run_weight);
  STORYSEG_COPY(kind_weight);
}

namespace {

void bind_phrases(py::module_& module) {
  module.attr("BAGS_PER_BLOCK") = bags_per_block;
  module.def("phrase_hashes", [](const Blocks& blocks, const py::object& recipe) {
    return to_array(Phrases(blocks, copied<PhraseRecipe>(recipe)).hashes);
  });
  module.def("phrase_slots", [](const Array<uint32_t>& hashes, size_t slots) {
    std::vector<int32_t> places;
    for (uint32_t hash : to_vector(hashes)) places.push_back(slot_of(hash, slots));
    return to_array(std::move(places));
  });
  module.def("known_phrases", [](const Blocks& blocks, const py::object& recipe,
                                 const Array<uint32_t>& keys) {
    KnownPhrases known(blocks, copied<PhraseRecipe>(recipe), to_vector(keys));
    return py::make_tuple(to_array(std::move(known.slots)), to_array(std::move(known.offsets)),
                          to_array(std::move(known.scales)));
  });
}

}  // namespace

void bind_fusion(py::module_& module) {
  bind_phrases(module);
  module.def("claims", &claims);
  module.def("evidence_groups", [](const py::object& recipe) {
    return evidence_groups(copied<EvidenceRecipe>(recipe));
  });
  py::class_<Evidence, std::shared_ptr<Evidence>>(module, "Evidence")
      .def(py::init([](const py::object& recipe, std::shared_ptr<StringIndex> vocabulary,
                       const Array<int8_t>& vectors) {
        return std::make_shared<Evidence>(copied<EvidenceRecipe>(recipe), std::move(vocabulary),
                                          to_table(vectors));
      }))
      .def("gather", [](const Evidence& self, const Blocks& blocks, const Terms& terms) {
        return to_array(without_gil(
            1, [&](const Execution& on) { return self.gather(blocks, terms, 0, on.poll); }));
      });
  py::class_<Network>(module, "Network")
      .def(py::init([](const Array<float>& entry, const Array<float>& convolutions,
                       const std::vector<int64_t>& dilations, const std::vector<int64_t>& spans,
                       const Array<float>& exit, int activation_bits) {
        return Network(to_dense(entry), to_dense(convolutions), dilations, spans, to_dense(exit),
                       activation_bits);
      }))
      .def(py::init([](const Array<float>& entry, const Array<float>& exit) {
        return Network(to_dense(entry), to_dense(exit));
      }))
      .def("run", [](const Network& self, const Array<float>& inputs) {
        return to_array(self.run(to_dense(inputs)));
      });
  py::class_<Fusion, Scorer, std::shared_ptr<Fusion>>(module, "Fusion")
      .def(py::init([](const py::object& recipe, const py::object& weights,
                       std::shared_ptr<Evidence> evidence, const Array<uint32_t>& keys,
                       const Array<int8_t>& phrase_vectors, const Network& network,
                       const Network& stream_network) {
        PhraseTable phrases(copied<PhraseRecipe>(recipe.attr("phrases")), to_vector(keys),
                            to_dense(phrase_vectors));
        return std::make_shared<Fusion>(
            std::move(evidence), std::move(phrases), network, stream_network,
            copied<DecisionRecipe>(recipe.attr("decision")), copied<DecisionWeights>(weights));
      }))
      .def("inputs", [](const Fusion& self, const Blocks& blocks,
                        const Terms& terms) { return to_array(self.inputs(blocks, terms, [] {})); })
      .def("decided",
           [](const Fusion& self, const Array<float>& outputs, const Array<float>& inputs,
              const Blocks& blocks) {
             return self.decided(to_dense(outputs), to_dense(inputs), blocks);
           })
      .def_property_readonly("network", &Fusion::network);
}

}  // namespace storyseg::bindings
